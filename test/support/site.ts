import { execFileSync, SpawnOptions, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { atEnd } from './clean-up';
import { bearer, Client } from './client';
import { Env, freePort, MAIN, node, Program, ROOT, scratchFolder } from './process';
import { Server } from './server';
import { eventually } from './wait';

type Options = SpawnOptions & { main?: string };

/** Whether a process runs. One that has ended but was not reaped yet does not. */
export function isAlive(pid: number) {
  try {
    if (process.platform !== 'linux') return process.kill(pid, 0);
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8') !== '';
  } catch {
    return false;
  }
}

/** A folder in which a user runs `botyard` on the embedded database, with the programs in `TEST_POSTGRES_BIN` if set. */
export class Site {
  readonly folder = scratchFolder();
  readonly dataDir = join(this.folder, 'data');
  readonly clusterDir = join(this.dataDir, 'postgres/cluster');
  readonly url: string;
  private readonly programs: Program[] = [];

  private constructor(
    readonly port: number,
    private readonly options: Options,
  ) {
    this.url = `http://localhost:${port}`;
    atEnd(() => this.remove());
  }

  static async create(options: Options = {}) {
    return new Site(await freePort(), options);
  }

  /** In a process group of its own, as in a terminal. */
  run(args: string[] = [], env: Env = {}, options: SpawnOptions = {}) {
    const all = { cwd: this.folder, detached: true, ...this.options, ...options };
    const usual = { PORT: String(this.port), POSTGRES_BIN: process.env.TEST_POSTGRES_BIN };
    const program = node([this.options.main ?? MAIN, ...args], { ...usual, ...env }, all);
    this.programs.push(program);
    return program;
  }

  async start(env: Env = {}) {
    const program = this.run([], env);
    await program.prints('Botyard is running');
    return program;
  }

  /** Runs a command that must succeed, and gives what it printed. */
  async command(args: string[], options?: SpawnOptions) {
    const program = this.run(args, {}, options);
    if ((await program.exited) !== 0) throw new Error(`botyard ${args.join(' ')} failed: ${program.stderr}`);
    return program.stdout;
  }

  /** Runs something that must fail, and gives its message. */
  async refusal(args: string[] = [], env: Env = {}) {
    const program = this.run(args, env);
    await eventually(() => !program.isRunning || program.stdout !== '', 90_000);
    expect(program.stdout).toBe('');
    expect(await program.exited).toBe(1);
    expect(program.stderr).not.toMatch(/^\s+at /m);
    return program.stderr;
  }

  client(key: string) {
    return new Client(new Server(this.url, '', this.dataDir), bearer(key));
  }

  /** The process id that PostgreSQL has recorded. It removes the record when it stops cleanly. */
  get postgresPid() {
    const path = join(this.clusterDir, 'postmaster.pid');
    return existsSync(path) ? parseInt(readFileSync(path, 'utf8')) : undefined;
  }

  private async remove() {
    await Promise.all(this.programs.map((program) => program.stop()));
    const pid = this.postgresPid;
    if (pid && isAlive(pid)) {
      process.kill(pid, 'SIGINT');
      await eventually(() => !isAlive(pid));
    }
    const home = join(this.dataDir, 'postgres');
    if (existsSync(home)) rmSync(realpathSync(home), { recursive: true });
    rmSync(this.folder, { recursive: true });
  }
}

export const printedKey = (program: Program) => /byk_[\w-]{32,}/.exec(program.stdout)![0];

/** What a terminal does on Ctrl-C. */
export function pressCtrlC(program: Program) {
  process.kill(-program.child.pid!, 'SIGINT');
  return program.exited;
}

/** Options that run Botyard as `uid`, from a copy if the checkout is in a folder that is closed to them. */
export function asUser(uid: number): Options {
  const ids = { uid, gid: uid };
  if (spawnSync(process.execPath, [MAIN, '--version'], { ...ids, cwd: '/' }).status === 0) return ids;
  const copy = scratchFolder();
  atEnd(() => rmSync(copy, { recursive: true }));
  execFileSync('cp', ['-RH', 'package.json', 'dist', 'node_modules', copy], { cwd: ROOT });
  execFileSync('chmod', ['-R', 'a+rX', copy]);
  return { ...ids, main: join(copy, relative(ROOT, MAIN)) };
}
