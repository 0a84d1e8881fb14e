import { once } from 'node:events';
import { RunFailure } from '../../sdk/src';
import { gate, sdkScene } from '../support/sdk';
import { startServer } from '../support/server';
import { eventually, sleep, times } from '../support/wait';

async function scene(...settings: Parameters<typeof sdkScene>) {
  const parts = await sdkScene(...settings);
  const { ada, account } = parts;
  const run = (status: string) =>
    eventually(async () => (await ada.list(`/bots/${account.id}/runs`)).find((run) => run.status === status));
  return { ...parts, run };
}

test('streamed text is gathered into few updates, and what does not fit follows', async () => {
  const { ada, dm, bot, texts, run, errors } = await scene();
  const { open, opened } = gate();
  bot.onMessage((_message, chat) =>
    chat.run(async (run) => {
      // Half an emoji, as a model's stream may leave it for a moment.
      run.write('Hi \ud83d');
      await opened;
      run.write('\ude00');
      for (const text of times(2000, () => 'x'.repeat(10))) run.write(text);
      run.addCost(0.4);
      run.addCost(41);
    }),
  );
  void bot.start();
  const question = await ada.say(dm, 'Go');
  await eventually(async () => (await texts())[0] === 'Hi \uFFFD');
  open();

  expect(await run('completed')).toMatchObject({
    sequence: 3,
    costMicroCents: 42,
    triggerMessageId: question.id,
  });
  await eventually(async () => (await texts()).length === 2);
  expect((await texts()).join('')).toBe(`Hi 😀${'x'.repeat(20_000)}`);
  expect(errors).toEqual([]);
});

test('work that throws fails its run, and only the author sees why', async () => {
  const { ada, dm, bot, said, run, errors } = await scene();
  let attempts = 0;
  bot.onMessage((_message, chat) => chat.run(() => Promise.reject(new Error(`Secret ${++attempts}`))));
  void bot.start();
  await ada.say(dm, 'Go');

  expect((await run('failed')).errorCode).toBe('handler_error');
  await bot.stop();
  expect(errors).toMatchObject([{ message: 'Secret 1' }]);
  expect(JSON.stringify(await said())).not.toContain('Secret');
});

test.each([
  ['by its event', 'start', 600_000],
  ['by a heartbeat, on the stream', 'stream', 100],
] as const)('Stop aborts the signal %s, and the cost still counts', async (_how, mode, heartbeatMs) => {
  const { ada, dm, bot, run, errors } = await scene({ heartbeatMs });
  let ending: string | undefined;
  bot.onMessage(async (_message, chat) => {
    const { status } = await chat.run(async (run) => {
      run.status('thinking');
      await once(run.signal, 'abort');
      run.addCost(7);
      run.signal.throwIfAborted();
    });
    ending = status;
  });
  void bot[mode]();
  await ada.say(dm, 'Go');
  await ada.post(`/agent-runs/${(await run('thinking')).id}/stop`);

  expect(await eventually(() => ending)).toBe('cancelled');
  expect((await run('cancelled')).costMicroCents).toBe(7);
  expect(errors).toEqual([]);
});

test('heartbeats keep a quiet run alive after a silent one has expired', async () => {
  const { ada, account, dm, bot, run } = await scene(
    { heartbeatMs: 100 },
    await startServer({ RUN_TIMEOUT_SECONDS: '4' }),
  );
  const { open, opened } = gate();
  bot.onMessage((_message, chat) => chat.run((run) => (run.status('thinking'), opened.then(() => 'Done'))));
  void bot.start();
  await ada.say(dm, 'Go');
  await run('thinking');
  await account.post('/bot/agent_runs', { conversation_id: dm, idempotency_key: 'silent' });

  await run('expired');
  open();
  expect((await run('completed')).sequence).toBe(3);
});

test.each(['approve', 'deny'])('a run waits for a person to %s', async (decision) => {
  const { ada, dm, bot, texts, run } = await scene();
  bot.onMessage((_message, chat) =>
    chat.run(async (run) => {
      const { status, comment } = await run.askApproval({ title: 'Delete the logs?' });
      return `${status}: ${comment}`;
    }),
  );
  void bot.start();
  await ada.say(dm, 'Clean up');
  const waiting = await run('waiting_for_user');
  const approval = await eventually(async () => (await ada.list('/approvals'))[0]);
  expect(approval).toMatchObject({ title: 'Delete the logs?', agentRunId: waiting.id });

  await ada.post(`/approvals/${approval.id}/decision`, { decision, comment: 'Because' });
  await run('completed');
  expect((await texts())[0]).toBe(`${decision === 'approve' ? 'approved' : 'denied'}: Because`);
});

test('a run whose update the server refuses is failed, with the reason reported', async () => {
  const { ada, dm, bot, run, errors } = await scene();
  bot.onMessage((_message, chat) =>
    chat.run(async (run) => {
      run.status('dreaming' as 'thinking');
      await sleep(600_000, undefined, { signal: run.signal });
    }),
  );
  void bot.start();
  await ada.say(dm, 'Go');
  await run('failed');
  expect(errors).toMatchObject([{ message: expect.stringContaining('status') }]);
});

test('steps show while they run, end as their work does, and never fail the run', async () => {
  const { ada, dm, bot, run, errors } = await scene();
  const { open, opened } = gate();
  bot.onMessage((_message, chat) =>
    chat.run(async (run) => {
      const answer = await run.step('Read\nthe log', () => opened.then(() => 'Found it'));
      await run.step('x'.repeat(300), () => Promise.reject(new Error('A secret'))).catch(() => undefined);
      run.showStep('own', { title: ' ', status: 'running', input: 'y'.repeat(20_000) });
      run.showStep('own', { title: ' ', status: 'denied' });
      for (const index of times(200, String)) run.showStep(index, { title: index, status: 'completed' });
      return answer;
    }),
  );
  void bot.start();
  await ada.say(dm, 'Go');
  const { id } = await run('accepted');
  const steps = async () => (await ada.get(`/agent-runs/${id}/steps?limit=3`)).data;
  await eventually(async () => (await steps())[0].status === 'running');
  open();

  await eventually(async () => (await ada.get(`/agent-runs/${id}`)).status === 'completed', 100_000);
  expect(await steps()).toMatchObject([
    { title: 'Read the log', status: 'completed' },
    { title: `${'x'.repeat(199)}…`, status: 'failed', output: null },
    { title: 'Step', status: 'denied', input: `${'y'.repeat(15_999)}…` },
  ]);
  expect((await ada.messages(dm))[0].text).toBe('Found it');
  expect(errors).toEqual([]);
});

test('a RunFailure shows its cause above what was written', async () => {
  const { ada, dm, bot, texts, run, errors } = await scene();
  bot.onMessage((_message, chat) =>
    chat.run((run) => {
      run.write('So far');
      throw new RunFailure('no_stock', 'The shop is closed.');
    }),
  );
  void bot.start();
  await ada.say(dm, 'Go');
  expect(await run('failed')).toMatchObject({ errorCode: 'no_stock' });
  expect(await texts()).toEqual(['The shop is closed.\n\nSo far']);
  expect(errors).toEqual([]);
});
