import { newAdmin } from '../support/cast';
import { startExample } from '../support/examples';
import { download } from '../support/files';
import { Server, startServer } from '../support/server';
import { eventually } from '../support/wait';

async function setUp(stepMs: number, server?: Server) {
  const ada = await newAdmin(server);
  const agent = await ada.createBot('Reporter');
  const dm = await ada.openDm(agent);
  const start = () => startExample('task-agent', agent, { STEP_MS: String(stepMs) });
  const task = (status: string) =>
    eventually(async () => (await ada.list('/tasks')).find((task) => task.status === status));
  const runs = () => ada.list(`/bots/${agent.id}/runs`);
  return { ada, agent, dm, start, task, runs };
}

test('a request becomes a task that is rejected, reworked and accepted', async () => {
  const { ada, dm, start, task, runs } = await setUp(10);
  const report = async ({ artifacts }: any) => (await download(ada, dm, artifacts[0].id)).bytes.toString();
  const program = await start();

  await ada.say(dm, 'Продажи\nза май');
  const first = await task('completed');
  expect(first).toMatchObject({ title: 'Продажи за май', artifacts: [{ fileName: 'report.md' }] });
  expect(await report(first)).toContain('Продажи\nза май');

  const rejection = { decision: 'reject', sequence: first.sequence, comment: 'Add April' };
  await ada.post(`/tasks/${first.id}/review`, rejection);
  const second = await task('completed');
  expect(second).toMatchObject({ id: first.id, publicText: expect.stringContaining('reworked') });
  expect(await report(second)).toContain('Add April');

  await ada.post(`/tasks/${first.id}/review`, { decision: 'accept', sequence: second.sequence });
  await eventually(async () => (await ada.messages(dm))[0].text === 'Thanks for the review.');
  expect(await runs()).toMatchObject([{ status: 'completed' }, { status: 'completed' }]);
  expect(program.stderr).toBe('');
});

test('Stop cancels the task, and the agent goes on to the next request', async () => {
  const { ada, dm, start, task, runs } = await setUp(600_000);
  const program = await start();
  await ada.say(dm, 'First');
  await ada.say(dm, 'Second');
  const run = await eventually(async () =>
    (await runs()).find(({ status }) => status === 'gathering_context'),
  );

  await ada.post(`/agent-runs/${run.id}/stop`);
  expect((await task('cancelled')).title).toBe('First');
  await eventually(async () => (await runs()).length === 2);
  expect(program.stderr).toBe('');
});

test('after a crash the agent takes up the same task and run', async () => {
  const { ada, agent, dm, start, task, runs } = await setUp(600_000);
  const crashing = await start();
  await ada.say(dm, 'Sales');
  const run = await eventually(async () =>
    (await runs()).find(({ status }) => status === 'gathering_context'),
  );
  await crashing.stop('SIGKILL');

  await startExample('task-agent', agent, { STEP_MS: '10' });
  await task('completed');
  expect(await ada.list('/tasks')).toHaveLength(1);
  expect(await runs()).toMatchObject([{ id: run.id, status: 'completed' }]);
});

test('the run of an agent that is killed for good expires in the chat, and its task is blocked', async () => {
  const { ada, dm, start, task, runs } = await setUp(
    600_000,
    await startServer({ RUN_TIMEOUT_SECONDS: '3' }),
  );
  await ada.patch('/bot-settings', { agentRuns: { statusLocale: 'en' } });
  const killed = await start();
  await ada.say(dm, 'Sales');
  await eventually(async () => (await runs()).some(({ status }) => status === 'gathering_context'));
  await killed.stop('SIGKILL');

  expect(await task('blocked')).toMatchObject({ errorCode: 'run_timeout' });
  expect(await runs()).toMatchObject([{ status: 'expired' }]);
  expect((await ada.messages(dm))[0].text).toBe('Timed out');
});
