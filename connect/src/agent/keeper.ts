// Stands between the connector and the agent, and ends the agent with all that it started when the connector
// lets go. That works even after `kill -9` of the connector, which could not clean up by itself.
import { spawn, spawnSync } from 'node:child_process';

const GRACE_MS = 1000;

const [command, ...args] = process.argv.slice(2);
const agent = spawn(command!, args, { stdio: 'inherit', detached: true });
/** The agent's process group, and what it started in groups of their own. */
const targets: number[] = agent.pid ? [-agent.pid] : [];

function descendantsOf(root: number): number[] {
  const table = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' }).stdout ?? '';
  const rows = [...table.matchAll(/(\d+) +(\d+)/g)].map((row) => row.map(Number));
  const family = [root];
  for (const member of family) for (const [, pid, parent] of rows) if (parent === member) family.push(pid!);
  return family.slice(1);
}

function signalAll(signal: NodeJS.Signals): void {
  for (const target of targets) {
    try {
      process.kill(target, signal);
    } catch {
      // It has ended already.
    }
  }
}

function end(): void {
  if (!agent.pid) return;
  targets.push(...descendantsOf(agent.pid));
  signalAll('SIGTERM');
  setTimeout(() => signalAll('SIGKILL'), GRACE_MS);
}

// As a shell does, it answers 127 for a command that is not there, and 126 for one that cannot be run.
agent.on('error', ({ code }: NodeJS.ErrnoException) => process.exit(code === 'ENOENT' ? 127 : 126));
agent.on('exit', (code) => {
  signalAll('SIGKILL');
  process.exit(code ?? 1);
});
process.on('SIGTERM', end).on('disconnect', end);
if (!process.connected) end();
