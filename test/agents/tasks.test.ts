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
import { bearer, Client } from '../support/client';
import { sharedServer } from '../support/server';
import { times } from '../support/wait';

let ada: Person, bob: Person, agent: Bot, channel: string;

beforeEach(async () => {
  ada = await newAdmin();
  bob = await ada.addPerson('Bob');
  agent = await ada.createBot('Agent');
  channel = await ada.createChannel('team', [bob, agent]);
});

const pathOf = (task: any) => `${TASKS}/${task.widget_id}`;
const viewOf = (task: any) => bob.get(`/tasks/${task.widget_id}`);

describe('sources', () => {
  test('a conversation alone gets a silent anchor, which follows the title', async () => {
    const watcher = await ada.createBot('Watcher', { eventTypes: ['MESSAGE_CREATED', 'MESSAGE_UPDATED'] });
    await watcher.join(channel);
    const task = await openTask(agent, channel);
    await actOnTask(agent, task, { action: 'update', sequence: 1, title: ' Renamed ' });
    const [anchor] = await bob.messages(channel);
    expect(anchor).toMatchObject({
      id: (await viewOf(task)).threadId,
      text: 'Renamed',
      card: { type: 'task', id: task.widget_id },
    });
    expect((await bob.get(`/conversations/${channel}`)).unreadCount).toBe(0);
    expect(await watcher.newEvents()).toEqual([]);
    expect(await agent.status('PATCH', `/bot/messages/${anchor.id}`, { content: 'Direct' })).toBe(409);
  });

  test("a parent, a reply or a thread id alone hangs it on the thread's root, with no new message", async () => {
    const root = await bob.say(channel, 'Root');
    const reply = await bob.say(channel, 'Reply', { parentMessageId: root.id });
    const sources = [
      { parent_message_id: root.id },
      { parent_message_id: reply.id },
      { conversation_id: '', thread_id: root.id },
    ];
    for (const source of sources)
      expect(await viewOf(await openTask(agent, channel, source))).toMatchObject({
        threadId: root.id,
        conversationId: channel,
      });
    expect((await bob.messages(channel))[0].id).toBe(reply.id);
  });

  test('bad input is refused, and writes nothing', async () => {
    const before = await bob.messages(channel);
    const closed = await ada.createChannel('closed');
    const elsewhere = (await ada.say(closed, 'Hi')).id;
    const refusals: [object, number][] = [
      [{ title: undefined }, 400],
      [{ title: '  ' }, 400],
      [{ title: 'я'.repeat(201) }, 400],
      [{ description: 'x'.repeat(16_001) }, 400],
      [{ allowed_actions: ['accept'] }, 400],
      [{ idempotency_key: 'with space' }, 400],
      [{ space_id: ada.organisationId }, 400],
      [{ bot_id: agent.id }, 400],
      [{ actor: { type: 'user' } }, 400],
      [{ conversation_id: undefined }, 400],
      [{ conversation_id: undefined, parent_message_id: before[0].id }, 400],
      [{ parent_message_id: elsewhere }, 400],
      [{ conversation_id: undefined, thread_id: elsewhere }, 403],
      [{ conversation_id: undefined, thread_id: randomUUID() }, 404],
      [{ conversation_id: closed }, 403],
      [{ conversation_id: randomUUID() }, 404],
      [{ agent_run_id: randomUUID() }, 403],
    ];
    for (const [fault, status] of refusals)
      expect([
        fault,
        await agent.status('POST', TASKS, { conversation_id: channel, title: 'T', ...fault }),
      ]).toEqual([fault, status]);
    expect(await bob.messages(channel)).toEqual(before);
    expect(await ada.list('/tasks')).toEqual([]);
  });

  test('deleting the anchor closes the task and erases its text for good', async () => {
    const task = await openTask(agent, channel, { description: 'A secret' });
    const run = await startRun(agent, channel, { widget_id: task.widget_id });
    const update = { action: 'update', sequence: 1, public_text: 'A secret', idempotency_key: 'one' };
    await actOnTask(agent, task, update);
    await ada.delete(`/messages/${(await viewOf(task)).threadId}`);
    await updateRun(agent, run, { status: 'completed', sequence: 2, public_text: 'Done' });
    const blank = { title: '', description: '', public_text: '' };
    expect(await readTask(agent, task)).toMatchObject({ ...blank, status: 'closed' });
    expect(await actOnTask(agent, task, update)).toMatchObject(blank);
    expect(await eventsOf(agent, 'TASK_REVIEWED')).toMatchObject([{ status: 'closed' }]);
  });
});

describe('repeats', () => {
  test('concurrent creates make one task and show its capability once', async () => {
    const request = { conversation_id: channel, title: 'Once' };
    const answers = await Promise.all(times(6, () => agent.post(TASKS, request, { 'idempotency-key': 'k' })));
    expect(answers.filter(({ runtime_capability }) => runtime_capability.token !== '')).toHaveLength(1);
    expect(await bob.list('/tasks')).toHaveLength(1);

    const now = await actOnTask(agent, answers[0].execution_task, { action: 'fail', sequence: 1 });
    const repeat = await agent.request('POST', TASKS, { idempotency_key: 'k', ...request });
    expect(repeat.body).toEqual({
      ok: true,
      execution_task: now,
      runtime_capability: { ...answers[0].runtime_capability, token: '' },
    });
    expect(repeat.headers.get('idempotent-replayed')).toBe('true');
    expect(await agent.status('POST', TASKS, { ...request, idempotency_key: 'k', title: 'Other' })).toBe(409);
  });

  test('a PATCH with a key gives its first answer, even after the task has ended', async () => {
    const task = await openTask(agent, channel);
    const update = { action: 'update', status: 'in_progress', sequence: 1, idempotency_key: 'k:2' };
    const [first, second] = await Promise.all(times(2, () => actOnTask(agent, task, update)));
    expect(second).toEqual(first);
    await agent.post(`${pathOf(task)}/cancel`);
    expect(await actOnTask(agent, task, update)).toEqual(first);
    expect((await agent.request('PATCH', pathOf(task), { ...update, status: 'blocked' })).body.code).toBe(
      'idempotency_conflict',
    );
    expect(await readTask(agent, task)).toMatchObject({
      status: 'cancelled',
      sequence: 3,
      closed_at: expect.any(String),
    });
  });
});

describe('actions', () => {
  test('what a PATCH leaves out stays, but an error code goes with its status', async () => {
    const task = await openTask(agent, channel, { description: 'Why' });
    await actOnTask(agent, task, {
      action: 'fail',
      sequence: 1,
      error_code: 'ci.down',
      public_text: 'No CI',
    });
    expect(
      await actOnTask(agent, task, { action: 'update', sequence: 2, title: '', description: '' }),
    ).toMatchObject({
      status: 'blocked',
      title: task.title,
      description: '',
      public_text: 'No CI',
      error_code: 'ci.down',
    });
    expect(await actOnTask(agent, task, { action: 'complete', sequence: 3 })).toMatchObject({
      status: 'completed',
      error_code: '',
      closed_at: null,
    });
  });

  test('a bot cannot review, or skip the action or the sequence', async () => {
    const task = await openTask(agent, channel);
    const statuses = ['accepted', 'rejected', 'closed', 'cancelled'].map((status) => ({ status }));
    for (const fault of [...statuses, { action: 'accept' }, { action: undefined }, { sequence: undefined }])
      expect([
        fault,
        await agent.status('PATCH', pathOf(task), { action: 'update', sequence: 1, ...fault }),
      ]).toEqual([fault, 400]);
    expect(
      await agent.status('POST', `/tasks/${task.widget_id}/review`, { decision: 'close', sequence: 1 }),
    ).toBe(401);
    expect(await readTask(agent, task)).toEqual(task);
  });

  test("another bot's task is 403, and another space's 404", async () => {
    const task = await openTask(agent, channel);
    const rival = await ada.createBot('Rival');
    await rival.join(channel);
    const foreigner = await (await newAdmin()).createBot();
    for (const [bot, status] of [
      [rival, 403],
      [foreigner, 404],
    ] as const) {
      expect(await bot.status('GET', pathOf(task))).toBe(status);
      expect(await bot.status('PATCH', pathOf(task), { action: 'cancel', sequence: 1 })).toBe(status);
      expect(await bot.status('POST', `${pathOf(task)}/cancel`)).toBe(status);
    }
    expect(await rival.status('POST', RUNS, runRequest(channel, { widget_id: task.widget_id }))).toBe(403);
  });
});

describe('the link to a run', () => {
  test("a task names its run, which changes the run's message and not its sequence", async () => {
    const run = await startRun(agent, channel);
    const task = await openTask(agent, channel, { agent_run_id: run.id });
    expect(task).toMatchObject({ agent_run_id: run.id, sequence: 1 });
    const linked = await readRun(agent, run);
    expect(linked).toMatchObject({ widget_id: task.widget_id, sequence: 1 });
    expect((await bob.get(`/messages/${run.message_id}`)).metadataJson).toBe(linked.bot_metadata_json);
    await updateRun(agent, run, { status: 'failed', sequence: 2, error_code: 'llm.timeout' });
    expect(await readTask(agent, task)).toMatchObject({
      status: 'blocked',
      error_code: 'llm.timeout',
      sequence: 2,
    });
  });

  test('a run has one task, while it works, in its own conversation', async () => {
    const dm = await ada.openDm(agent);
    const create = (run: any) =>
      agent.status('POST', TASKS, { conversation_id: channel, title: 'T', agent_run_id: run.id });
    const [free, ended] = [await startRun(agent, channel), await startRun(agent, channel)];
    await agent.post(`${RUNS}/${ended.id}/cancel`);
    expect((await Promise.all(times(3, () => create(free)))).sort()).toEqual([200, 409, 409]);
    expect(await create(ended)).toBe(409);
    expect(await create(await startRun(agent, dm))).toBe(403);
    const { widget_id } = await openTask(agent, dm);
    expect(await agent.status('POST', RUNS, runRequest(channel, { widget_id }))).toBe(403);
  });
});

describe('people', () => {
  test('see and review only the tasks of their conversations', async () => {
    const open = await openTask(agent, channel);
    const blocked = await actOnTask(agent, await openTask(agent, channel), { action: 'fail', sequence: 1 });
    const hidden = await openTask(agent, await ada.openDm(agent));
    const ids = async (person: Person, query = '') =>
      (await person.list(`/tasks${query}`, 1)).map(({ id }) => id);
    expect(await ids(ada)).toEqual([hidden, blocked, open].map(({ widget_id }) => widget_id));
    expect(await ids(ada, `?conversationId=${channel}&status=open`)).toEqual([open.widget_id]);
    expect(await ids(bob, `?conversationId=${hidden.conversation_id}`)).toEqual([]);
    const close = { decision: 'close', sequence: 1 };
    expect(await bob.status('GET', `/tasks/${hidden.widget_id}`)).toBe(404);
    expect(await bob.status('POST', `/tasks/${hidden.widget_id}/review`, close)).toBe(404);
    expect(await (await ada.addPerson('Cleo')).status('POST', `/tasks/${open.widget_id}/review`, close)).toBe(
      403,
    );
  });

  test('whoever asked and the owner are told to review; without them, everyone', async () => {
    const cleo = await ada.addPerson('Cleo');
    await ada.post(`/conversations/${channel}/members`, { userId: cleo.id });
    const counts = () =>
      Promise.all(
        [ada, bob, cleo].map(async (person) => (await notificationsOf(person, 'task_review')).length),
      );
    const { widget_id } = await openTask(agent, channel);
    const run = await startRun(agent, channel, {
      widget_id,
      trigger_message_id: (await bob.say(channel, 'Please')).id,
    });
    await updateRun(agent, run, { status: 'completed', sequence: 2 });
    await actOnTask(agent, { widget_id }, { action: 'complete', sequence: 2 });
    expect(await counts()).toEqual([1, 1, 0]);

    await ada.delete(`/conversations/${channel}/members/${ada.id}`);
    await actOnTask(agent, await openTask(agent, channel), { action: 'complete', sequence: 1 });
    expect(await counts()).toEqual([1, 2, 1]);
  });

  test('a bot that has left hears no review', async () => {
    const task = await openTask(agent, channel);
    await ada.delete(`/conversations/${channel}/members/${agent.id}`);
    await bob.post(`/tasks/${task.widget_id}/review`, {
      decision: 'close',
      sequence: 1,
      comment: 'Not for bots',
    });
    expect(await eventsOf(agent, 'TASK_REVIEWED')).toEqual([]);
    expect(await agent.status('GET', pathOf(task))).toBe(403);
  });
});

describe('the runtime capability', () => {
  const RUNTIME = '/runtime/execution_task';

  async function delegate(allowed_actions?: string[]) {
    const created = await agent.post(TASKS, {
      conversation_id: channel,
      title: 'Delegated',
      allowed_actions,
    });
    const { execution_task: task, runtime_capability: capability } = created;
    return { task, capability, runtime: new Client(sharedServer, bearer(capability.token)) };
  }

  test('reads its task, and updates or cancels it by default, for an hour', async () => {
    const { task, capability, runtime } = await delegate();
    expect((Date.parse(capability.expires_at) - Date.parse(task.created_at)) / 60_000).toBeCloseTo(60, 0);
    expect(await runtime.get(RUNTIME)).toEqual({ ok: true, execution_task: task });
    for (const act of [{ action: 'complete' }, { action: 'fail' }, { action: 'update', status: 'completed' }])
      expect(await runtime.status('PATCH', RUNTIME, { ...act, sequence: 1 })).toBe(403);
    await runtime.patch(RUNTIME, { action: 'update', status: 'in_progress', sequence: 1 });
    await actOnTask(agent, task, { action: 'complete', sequence: 2 });
    expect((await runtime.patch(RUNTIME, { action: 'cancel', sequence: 3 })).execution_task.status).toBe(
      'cancelled',
    );
  });

  test('does what its list allows, and no more', async () => {
    const { runtime } = await delegate(['update', 'complete']);
    expect(await runtime.status('PATCH', RUNTIME, { action: 'cancel', sequence: 1 })).toBe(403);
    expect(
      await runtime.status('PATCH', RUNTIME, { action: 'update', status: 'completed', sequence: 1 }),
    ).toBe(200);
    const { runtime: reader } = await delegate([]);
    expect(await reader.status('PATCH', RUNTIME, { action: 'update', sequence: 1 })).toBe(403);
  });

  test('works on no other route, and no other credential on its', async () => {
    const { task, runtime } = await delegate();
    for (const path of [pathOf(task), '/bot/me', '/tasks'])
      expect(await runtime.status('GET', path)).toBe(401);
    for (const caller of [agent, ada, new Client(sharedServer)])
      expect(await caller.status('GET', RUNTIME)).toBe(401);
  });

  test.each<[string, () => Promise<unknown>]>([
    [
      'its hour',
      () =>
        sharedServer.sql('UPDATE execution_tasks SET capability_expires_at = now() WHERE bot_id = $1', [
          agent.id,
        ]),
    ],
    ['a new bot token', () => ada.post(`/bots/${agent.id}/token`)],
    ['a revoked bot token', () => ada.delete(`/bots/${agent.id}/token`)],
    ['the off switch', () => ada.patch(`/admin/bots/${agent.id}`, { isActive: false })],
  ])('ends with %s', async (_cause, end) => {
    const { runtime } = await delegate();
    expect(await runtime.status('GET', RUNTIME)).toBe(200);
    await end();
    expect(await runtime.status('GET', RUNTIME)).toBe(401);
  });
});
