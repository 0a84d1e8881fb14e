import { randomUUID } from 'node:crypto';
import {
  actOnTask,
  eventsOf,
  notificationsOf,
  openTask,
  readRun,
  readTask,
  runRequest,
  RUNS,
  startRun,
  TASKS,
  updateRun,
} from '../support/agents';
import { Bot, newAdmin, Person } from '../support/cast';
import { startUpload, upload } from '../support/files';
import { sharedServer, startServer } from '../support/server';
import { eventually, times } from '../support/wait';

let ada: Person, bob: Person, agent: Bot, channel: string;

beforeEach(async () => {
  ada = await newAdmin();
  bob = await ada.addPerson('Bob');
  agent = await ada.createBot('Agent');
  channel = await ada.createChannel('team', [bob, agent]);
});

const messageOf = (run: any) => bob.get(`/messages/${run.message_id}`);
const patchStatus = (run: any, body: object) => agent.status('PATCH', `${RUNS}/${run.id}`, body);
const botMessages = async () => (await bob.messages(channel)).filter(({ author }) => author.type === 'bot');

describe('starting', () => {
  test('needs only a conversation and a key, and shows the status text', async () => {
    const run = await startRun(agent, channel, {
      trigger_message_id: '',
      widget_id: null,
      parent_message_id: '',
    });
    expect(run).toMatchObject({ trigger_message_id: '', widget_id: '', public_text: '' });
    expect(await messageOf(run)).toMatchObject({
      text: 'Запрос принят',
      metadataJson: run.bot_metadata_json,
    });
  });

  test("speaks the organisation's language, and posts into a thread", async () => {
    await ada.patch('/bot-settings', { agentRuns: { statusLocale: 'en' } });
    const root = await bob.say(channel, 'Help');
    const run = await startRun(agent, channel, { parent_message_id: root.id });
    expect(await messageOf(run)).toMatchObject({ text: 'Request accepted', parentMessageId: root.id });
  });

  test('concurrent repeats make one run, and a later one gives it as it is now, with a new token too', async () => {
    const request = runRequest(channel);
    const answers = await Promise.all(times(6, () => agent.request('POST', RUNS, request)));
    expect(new Set(answers.map(({ body }) => body.agent_run.id)).size).toBe(1);
    expect(answers.filter(({ headers }) => headers.has('idempotent-replayed'))).toHaveLength(5);

    const now = await updateRun(agent, answers[0].body.agent_run, { status: 'thinking', sequence: 2 });
    const renewed = new Bot(sharedServer, agent.id, (await ada.post(`/bots/${agent.id}/token`)).token);
    expect((await renewed.post(RUNS, { ...request, content: 'Other' })).agent_run).toEqual(now);
    expect(await botMessages()).toHaveLength(1);
  });

  test('a key is bound to its conversation and trigger, and belongs to one bot', async () => {
    const request = runRequest(channel);
    const { agent_run: run } = await agent.post(RUNS, request);
    const others = [
      { conversation_id: await ada.openDm(agent) },
      { trigger_message_id: (await bob.say(channel, 'Hi')).id },
    ];
    for (const other of others)
      expect(await agent.request('POST', RUNS, { ...request, ...other })).toMatchObject({
        status: 409,
        body: { code: 'idempotency_conflict' },
      });
    const rival = await ada.createBot('Rival');
    await rival.join(channel);
    expect((await rival.post(RUNS, request)).agent_run.id).not.toBe(run.id);
  });

  test('bad input is refused by name, and writes nothing', async () => {
    const elsewhere = (await ada.say(await ada.openDm(agent), 'Hi')).id;
    const task = await openTask(agent, channel, { parent_message_id: (await bob.say(channel, 'Hi')).id });
    const faults = {
      idempotency_key: [undefined, 'with space', 'k'.repeat(129)],
      conversation_id: [undefined, 'nope'],
      trigger_message_id: [elsewhere, randomUUID()],
      parent_message_id: [elsewhere],
      content: ['x'.repeat(16_001), 'a\0b'],
      space_id: [ada.organisationId],
      bot_id: [agent.id],
      status_text: ['Mine'],
      bot_metadata_json: ['{}'],
    };
    for (const [field, values] of Object.entries(faults)) {
      for (const value of values) {
        const answer = await agent.request(
          'POST',
          RUNS,
          runRequest(channel, { widget_id: task.widget_id, [field]: value }),
        );
        expect(answer).toMatchObject({ status: 400, body: { error: expect.stringContaining(field) } });
      }
    }
    expect(await agent.status('POST', RUNS, runRequest(channel), { 'idempotency-key': 'another' })).toBe(400);
    expect(await agent.status('POST', RUNS, runRequest(randomUUID()))).toBe(404);
    expect(await agent.status('POST', RUNS, runRequest(await ada.createChannel('closed')))).toBe(403);
    expect(await botMessages()).toEqual([]);
    expect(await readTask(agent, task)).toEqual(task);
  });
});

describe('updating', () => {
  test('text is trimmed and replaced, and only an exact repeat of a sequence passes', async () => {
    const run = await startRun(agent, channel);
    const update = { status: 'writing', sequence: 5, public_text: 'So far' };
    const first = await updateRun(agent, run, { ...update, public_text: ' So far\n' });
    const message = await messageOf(run);
    expect(await updateRun(agent, run, update)).toEqual(first);
    expect(await messageOf(run)).toEqual(message);
    for (const other of [{ status: 'thinking' }, { public_text: '' }, { error_code: 'e' }, { sequence: 4 }])
      expect(await patchStatus(run, { ...update, ...other })).toBe(409);
    expect(await updateRun(agent, run, { status: 'queued', sequence: 6 })).toMatchObject({ public_text: '' });
    expect((await messageOf(run)).text).toBe('В очереди');
  });

  test('the highest sequence still leaves room to cancel', async () => {
    const run = await startRun(agent, channel);
    await updateRun(agent, run, { status: 'thinking', sequence: Number.MAX_SAFE_INTEGER - 1 });
    expect((await agent.post(`${RUNS}/${run.id}/cancel`)).agent_run.sequence).toBe(Number.MAX_SAFE_INTEGER);
  });

  test('a bad update changes neither the run, its task nor its cost', async () => {
    const task = await openTask(agent, channel);
    const run = await startRun(agent, channel, { widget_id: task.widget_id });
    const ready = { file_id: await upload(agent, channel) };
    const unconfirmed = { file_id: (await startUpload(agent, channel)).id };
    const foreign = { file_id: await upload(bob, channel) };
    const refusals: [object, number][] = [
      [{ status: undefined }, 400],
      [{ status: 'expired' }, 400],
      [{ sequence: undefined }, 400],
      [{ sequence: 0 }, 400],
      [{ sequence: 2 ** 53 }, 400],
      [{ error_code: 'a stack trace' }, 400],
      [{ cost_micro_cents: -1 }, 400],
      [{ status: 'failed', attachments: [ready] }, 400],
      [{ attachments: [ready, unconfirmed] }, 400],
      [{ attachments: [ready, foreign] }, 404],
    ];
    for (const [fault, status] of refusals)
      expect([
        fault,
        await patchStatus(run, { status: 'completed', sequence: 2, cost_micro_cents: 5, ...fault }),
      ]).toEqual([fault, status]);
    expect(await patchStatus(run, {})).toBe(400);
    expect(await readRun(agent, run)).toEqual(run);
    expect(await readTask(agent, task)).toMatchObject({ status: 'open', sequence: 1 });
    expect((await ada.get(`/bots/${agent.id}/spend`)).spentMicroCents).toBe(0);

    const result = { status: 'completed', sequence: 2, attachments: [ready] };
    const done = await updateRun(agent, run, result);
    expect(await updateRun(agent, run, result)).toEqual(done);
    expect((await messageOf(run)).attachments).toHaveLength(1);
  });

  test('other bots hear of the message and of its final text, but not of progress', async () => {
    const watcher = await ada.createBot('Watcher', { eventTypes: ['MESSAGE_CREATED', 'MESSAGE_UPDATED'] });
    await watcher.join(channel);
    const run = await startRun(agent, channel);
    await updateRun(agent, run, { status: 'writing', sequence: 2, public_text: 'Half' });
    await updateRun(agent, run, { status: 'completed', sequence: 3, public_text: 'Whole' });
    expect(await watcher.newEvents()).toMatchObject([
      { type: 'MESSAGE_CREATED' },
      { type: 'MESSAGE_UPDATED', data: { text: 'Whole' } },
    ]);
    expect(await watcher.status('GET', `${RUNS}/${run.id}`)).toBe(404);
    expect(await watcher.status('POST', `${RUNS}/${run.id}/cancel`)).toBe(404);
    expect(await agent.status('PATCH', `/bot/messages/${run.message_id}`, { content: 'Direct' })).toBe(409);
  });
});

describe('people', () => {
  test('a member stops a run, and its bot is told once', async () => {
    const run = await startRun(agent, channel, { content: 'Working' });
    const stopped = await bob.post(`/agent-runs/${run.id}/stop`);
    expect(stopped).toMatchObject({ status: 'cancelled', sequence: 2, isTerminal: true, errorCode: null });
    expect(await bob.post(`/agent-runs/${run.id}/stop`)).toEqual(stopped);
    expect((await messageOf(run)).text).toBe('Отменено');
    expect(await eventsOf(agent, 'AGENT_RUN_STOPPED')).toEqual([
      { conversation_id: channel, user_id: bob.id, run_id: run.id, status: 'cancelled', sequence: 2 },
    ]);
  });

  test("a bot's own cancel makes no event", async () => {
    await agent.post(`${RUNS}/${(await startRun(agent, channel)).id}/cancel`);
    expect(await eventsOf(agent, 'AGENT_RUN_STOPPED')).toEqual([]);
  });

  test("the owner sees and stops a run in somebody's DM, but not its text; others see nothing", async () => {
    await ada.patch(`/bots/${agent.id}`, { visibility: 'team' });
    const run = await startRun(agent, await bob.openDm(agent), { content: 'Private' });
    for (const outsider of [await ada.addPerson('Cleo'), await newAdmin()]) {
      expect(await outsider.status('GET', `/agent-runs/${run.id}`)).toBe(404);
      expect(await outsider.status('POST', `/agent-runs/${run.id}/stop`)).toBe(404);
    }
    expect(JSON.stringify(await ada.get(`/agent-runs/${run.id}`))).not.toContain('Private');
    expect((await ada.post(`/agent-runs/${run.id}/stop`)).status).toBe('cancelled');
  });

  test('runs are listed, newest first, to the owner and to administrators', async () => {
    const helper = await bob.createBot('Helper');
    await helper.join(channel);
    const ids: string[] = [];
    for (let count = 0; count < 3; count++) ids.unshift((await startRun(helper, channel)).id);
    const listed = await bob.list(`/bots/${helper.id}/runs`, 2);
    expect(listed.map(({ id }) => id)).toEqual(ids);
    expect(await ada.list(`/admin/bots/${helper.id}/runs`)).toEqual(listed);
    expect(await ada.status('GET', `/bots/${helper.id}/runs`)).toBe(404);
    expect(await bob.status('GET', `/admin/bots/${helper.id}/runs`)).toBe(403);
    expect(await (await newAdmin()).status('GET', `/admin/bots/${helper.id}/runs`)).toBe(404);
  });

  test.each([true, false])(
    'notifyOnFinish %s decides whether the owner hears of an end',
    async (notifyOnFinish) => {
      await ada.patch(`/bots/${agent.id}`, { notifyOnFinish });
      const run = await startRun(agent, channel);
      await updateRun(agent, run, { status: 'thinking', sequence: 2 });
      for (let count = 0; count < 2; count++)
        await updateRun(agent, run, { status: 'completed', sequence: 3 });
      expect(await notificationsOf(ada, 'run_finished')).toMatchObject(
        notifyOnFinish ? [{ targetId: run.id, botId: agent.id }] : [],
      );
      expect(await notificationsOf(bob, 'run_finished')).toEqual([]);
    },
  );
});

describe('a run that its bot cannot finish', () => {
  const LOSSES = {
    bot_removed: () => ada.delete(`/conversations/${channel}/members/${agent.id}`),
    bot_disabled: () => ada.patch(`/admin/bots/${agent.id}`, { isActive: false }),
    bot_deleted: () => ada.delete(`/bots/${agent.id}`),
  };

  test.each(Object.entries(LOSSES))('is cancelled as %s, with its task', async (errorCode, lose) => {
    const { widget_id } = await openTask(agent, channel);
    const idle = await openTask(agent, channel);
    const run = await startRun(agent, channel, { widget_id });
    await lose();
    expect(await bob.get(`/agent-runs/${run.id}`)).toMatchObject({ status: 'cancelled', errorCode });
    expect((await messageOf(run)).text).toBe('Отменено');
    expect(await bob.get(`/tasks/${widget_id}`)).toMatchObject({ status: 'cancelled', botName: 'Agent' });
    expect(await patchStatus(run, { status: 'completed', sequence: 9 })).toBe(
      errorCode === 'bot_removed' ? 403 : 401,
    );
    expect(
      (await bob.post(`/tasks/${idle.widget_id}/review`, { decision: 'close', sequence: 1 })).status,
    ).toBe('closed');
  });

  test.each(Object.entries(LOSSES))('is not left working by a race with %s', async (_errorCode, lose) => {
    const start = () => agent.status('POST', RUNS, runRequest(channel));
    const first = await start();
    const [, ...statuses] = await Promise.all([lose(), ...times(8, start)]);
    const cards = (await botMessages()).map(({ card }) => bob.get(`/agent-runs/${card.id}`));
    const started = [first, ...statuses].filter((status) => status === 200);
    expect(await Promise.all(cards)).toMatchObject(started.map(() => ({ status: 'cancelled' })));
  });

  test('leaving one conversation spares the runs in another', async () => {
    const run = await startRun(agent, await ada.openDm(agent));
    await LOSSES.bot_removed();
    expect(await readRun(agent, run)).toEqual(run);
  });

  test('is cancelled when its message is deleted, which stays deleted', async () => {
    const run = await startRun(agent, channel, { content: 'A secret' });
    await ada.delete(`/messages/${run.message_id}`);
    expect(await readRun(agent, run)).toMatchObject({
      status: 'cancelled',
      error_code: 'message_deleted',
      public_text: '',
    });
    expect(await eventsOf(agent, 'AGENT_RUN_STOPPED')).toMatchObject([{ run_id: run.id }]);
    await updateRun(agent, run, { cost_micro_cents: 1 });
    expect(await messageOf(run)).toMatchObject({ isDeleted: true, text: '', metadataJson: null });
  });

  test("deleting a result erases it from the run, the task and the task's repeats", async () => {
    const task = await openTask(agent, channel);
    const run = await startRun(agent, channel, { widget_id: task.widget_id });
    const attachments = [{ file_id: await upload(agent, channel) }];
    await updateRun(agent, run, { status: 'completed', sequence: 2, public_text: 'A secret', attachments });
    const rename = { action: 'update', sequence: 2, title: 'Renamed', idempotency_key: 'rename' };
    expect((await actOnTask(agent, task, rename)).public_text).toBe('A secret');
    await startRun(agent, channel, { widget_id: task.widget_id });

    await ada.delete(`/messages/${run.message_id}`);
    expect(await readRun(agent, run)).toMatchObject({
      status: 'completed',
      public_text: '',
      attachments: [],
    });
    const erased = { status: 'completed', title: 'Renamed', public_text: '', artifacts: [] };
    expect(await readTask(agent, task)).toMatchObject(erased);
    expect((await agent.patch(`${TASKS}/${task.widget_id}`, rename)).execution_task).toMatchObject(erased);
  });
});

describe('silence', () => {
  const secondsLeft = async (run: any) =>
    (
      await sharedServer.sql(
        'SELECT extract(epoch FROM expires_at - now())::int AS left FROM agent_runs WHERE id = $1',
        [run.id],
      )
    )[0].left;

  test("a killed agent's run expires once, with two nodes watching, and blocks its task", async () => {
    const server = await startServer({ RUN_TIMEOUT_SECONDS: '1' });
    await server.addNode();
    const owner = await newAdmin(server);
    const killed = await owner.createBot('Killed');
    const dm = await owner.openDm(killed);
    const stream = await owner.stream('/stream');
    const task = await openTask(killed, dm);
    const run = await startRun(killed, dm, { widget_id: task.widget_id, content: 'On it' });

    await stream.frame(
      ({ message }) => message?.id === run.message_id && message.text === 'Время ожидания истекло',
    );
    expect(await readRun(killed, run)).toMatchObject({ status: 'expired', sequence: 2, is_terminal: true });
    expect(await readTask(killed, task)).toMatchObject({
      status: 'blocked',
      error_code: 'run_timeout',
      sequence: 2,
    });
    expect(await eventsOf(killed, 'AGENT_RUN_STOPPED')).toEqual([
      { conversation_id: dm, user_id: '', run_id: run.id, status: 'expired', sequence: 2 },
    ]);
    expect(await killed.status('PATCH', `${RUNS}/${run.id}`, { status: 'completed', sequence: 3 })).toBe(409);
    expect(await killed.status('POST', `${RUNS}/${run.id}/cancel`)).toBe(409);
    expect(await owner.status('POST', `/agent-runs/${run.id}/stop`)).toBe(409);
    expect((await startRun(killed, dm, { widget_id: task.widget_id })).status).toBe('accepted');
  });

  test('a repeat or a cost is a sign of life, a read is not, and waiting for a person gets a day', async () => {
    const run = await startRun(agent, channel);
    for (const update of [{ status: 'accepted', sequence: 1 }, { cost_micro_cents: 0 }]) {
      await sharedServer.sql("UPDATE agent_runs SET expires_at = now() + interval '300 s' WHERE id = $1", [
        run.id,
      ]);
      await readRun(agent, run);
      expect(await secondsLeft(run)).toBeLessThanOrEqual(300);
      await updateRun(agent, run, update);
      expect(await secondsLeft(run)).toBeGreaterThan(800);
    }
    await updateRun(agent, run, { status: 'waiting_for_user', sequence: 2 });
    expect(await secondsLeft(run)).toBeGreaterThan(86_000);
    await updateRun(agent, run, { status: 'thinking', sequence: 3 });
    expect(await secondsLeft(run)).toBeLessThanOrEqual(901);
  });
});

test('creates are limited per conversation, and updates and cancels per run', async () => {
  const server = await startServer({
    RATE_LIMITS: 'on',
    RATE_LIMIT_RUN_CREATE: '1',
    RATE_LIMIT_RUN_UPDATE: '1',
  });
  const owner = await newAdmin(server);
  const busy = await owner.createBot('Busy');
  const [dm, other] = [await owner.openDm(busy), await owner.createChannel('other', [busy])];
  const expectLimit = async (method: string, path: string, body?: object) => {
    const refusal = await eventually(async () => {
      const answers = await Promise.all(times(3, () => busy.request(method, path, body)));
      return answers.find(({ status }) => status === 429);
    });
    expect(refusal.headers.get('retry-after')).toBe('1');
  };

  const run = await startRun(busy, dm);
  await expectLimit('POST', RUNS, runRequest(dm));
  const spared = await startRun(busy, other);
  await expectLimit('PATCH', `${RUNS}/${run.id}`, { status: 'thinking', sequence: 2 });
  await expectLimit('POST', `${RUNS}/${run.id}/cancel`);
  expect((await updateRun(busy, spared, { status: 'thinking', sequence: 2 })).status).toBe('thinking');
});
