import { spawnSync } from 'node:child_process';
import { connectScene, SCRIPTED_AGENT } from '../support/connect';
import { startServer } from '../support/server';
import { eventually } from '../support/wait';

/** A process that has ended stays listed, as Z, until its parent collects it. */
const isAlive = (pid: number) =>
  /^[^Z]/.test(
    spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`])
      .stdout.toString()
      .trim(),
  );

/** A connector whose agent is in the middle of a turn. */
async function working(word: string, scene?: Awaited<ReturnType<typeof connectScene>>) {
  scene ??= await connectScene('always_allow');
  const { connect, say, runOf, heard } = scene;
  const connector = await connect(['--unattended']);
  const message = await say(word);
  const run = await runOf(message, ({ status }) => status === 'writing');
  if (word === 'ignore') expect(heard('pids')[0].map(isAlive)).toEqual([true, true]);
  const agentEnds = () => eventually(() => !heard('pids')[0].some(isAlive));
  return { ...scene, connector, message, run, agentEnds };
}

test.concurrent(
  'Stop cancels the turn, and the next one, which has waited, goes on in the session',
  async () => {
    const { ada, run, say, runOf, heard } = await working('wait');
    const next = await say('Hello');
    await runOf(next, ({ status }) => status === 'queued');
    await ada.post(`/agent-runs/${run.id}/stop`);
    expect(await runOf(next)).toMatchObject({ status: 'completed', text: 'Heard Hello' });
    expect(['start', 'session/new', 'session/cancel'].map((name) => heard(name).length)).toEqual([1, 1, 1]);
  },
);

test.concurrent('an agent that ignores Stop is killed with its children, and started again', async () => {
  const { ada, run, ask, agentEnds } = await working('ignore');
  await ada.post(`/agent-runs/${run.id}/stop`);
  await agentEnds();
  expect((await ask('Hello')).text).toMatch(/new session.*\n\nHeard Hello$/);
});

test.concurrent('a lowered ceiling ends a working turn', async () => {
  const { message, runOf, setCeiling, agentEnds } = await working('ignore');
  await setCeiling('never_allow');
  expect(await runOf(message)).toMatchObject({ status: 'cancelled', errorCode: 'not_allowed' });
  await agentEnds();
});

test.concurrent(
  'a crash and rubbish fail their runs, and an agent that can loads its session again',
  async () => {
    const { connect, ask, heard } = await connectScene('always_allow');
    await connect(['--unattended'], [...SCRIPTED_AGENT, '--loads']);
    expect(await ask('crash')).toMatchObject({
      status: 'failed',
      text: expect.stringContaining('exit code 3'),
    });
    expect(await ask('rubbish')).toMatchObject({ status: 'failed', errorCode: 'agent_garbled' });
    expect(await ask('Hello')).toMatchObject({ status: 'completed', text: 'Heard Hello' });
    expect(['session/prompt', 'session/new', 'session/load'].map((name) => heard(name).length)).toEqual([
      3, 1, 2,
    ]);
  },
);

test.concurrent.each([
  ['SIGKILL', ['--unattended']],
  ['SIGKILL', []],
  ['SIGINT', []],
] as const)(
  'after %s and a start with %j, the turn has failed and no process is left',
  async (signal, flags) => {
    const { connector, connect, message, runOf, heard, agentEnds } = await working('ignore');
    await connector.stop(signal);
    await agentEnds();
    await connect([...flags]);
    expect(await runOf(message)).toMatchObject({ status: 'failed', errorCode: 'interrupted' });
    expect(heard('session/prompt')).toHaveLength(1);
  },
);

test.concurrent('a turn that waits for its approval outlasts the connector and the server', async () => {
  const server = await startServer();
  const { connect, say, runOf, pending, decide, heard } = await connectScene('ask_every_time', server);
  const first = await connect();
  const message = await say('Hello');
  await pending();
  expect(await first.stop()).toBe(0);
  const second = await connect();
  await server.stop('SIGKILL');
  await second.prints('No answer from');
  await server.start();
  await decide('approve');
  expect(await runOf(message)).toMatchObject({ status: 'completed', text: 'Heard Hello' });
  expect(heard('session/prompt')).toHaveLength(1);
});
