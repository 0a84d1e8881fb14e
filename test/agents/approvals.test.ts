import { Bot, newAdmin, Person } from '../support/cast';
import { holdRow } from '../support/locks';
import { times } from '../support/wait';

let ada: Person, bob: Person, cleo: Person, agent: Bot, channel: string;

// Ada administers, Bob owns the agent but is not in the channel, and Cleo works with it there.
beforeEach(async () => {
  ada = await newAdmin();
  [bob, cleo] = [await ada.addPerson('Bob'), await ada.addPerson('Cleo')];
  agent = await bob.createBot('Agent', { eventTypes: [] });
  channel = await ada.createChannel('ops', [cleo, agent]);
});

const question = (more = {}) => ({ conversation_id: channel, title: 'Drop the table?', ...more });
const ask = async (more = {}) => (await agent.post('/bot/approvals', question(more))).approval;
const statusOf = async (id: string, wait = 0) =>
  (await agent.get(`/bot/approvals/${id}?wait=${wait}`)).approval.status;
const decide = (person: Person | Bot, id: string, decision = 'approve') =>
  person.status('POST', `/approvals/${id}/decision`, { decision });
const setCeiling = (localExecutionCeiling: string) =>
  ada.patch('/bot-settings', { capabilities: { localExecutionCeiling } });

test('a named person decides, and the answer reaches the bot by long poll and by event', async () => {
  const stream = await cleo.stream('/stream');
  const { id, message_id } = await ask({ approver_ids: [cleo.id] });
  expect((await cleo.messages(channel))[0]).toMatchObject({ id: message_id, card: { type: 'approval', id } });
  expect(await cleo.list('/notifications')).toContainEqual(
    expect.objectContaining({ type: 'approval_pending', targetId: id }),
  );
  expect(await cleo.list('/approvals?mine=true&status=pending')).toMatchObject([{ id, botName: 'Agent' }]);
  expect(await ada.list('/approvals?mine=true')).toEqual([]);

  const waiting = agent.get(`/bot/approvals/${id}?wait=30`);
  await cleo.post(`/approvals/${id}/decision`, { decision: 'deny', comment: 'Not on a Friday' });

  expect((await waiting).approval).toMatchObject({
    status: 'denied',
    decided_by: cleo.id,
    comment: 'Not on a Friday',
  });
  const data = {
    conversation_id: channel,
    user_id: cleo.id,
    approval_id: id,
    agent_run_id: '',
    status: 'denied',
    comment: 'Not on a Friday',
  };
  expect(await agent.newEvents()).toEqual([{ type: 'APPROVAL_DECIDED', id: expect.any(String), data }]);
  await stream.frame(({ approval }) => approval?.status === 'denied');
  const log = await ada.list(`/admin/audit-log?targetId=${id}`);
  expect(log.map(({ action, actorUserId }) => [action, actorUserId])).toEqual([
    ['approval.denied', cleo.id],
    ['approval.requested', null],
  ]);
  expect(JSON.stringify(log)).not.toContain('Drop the table');
});

test('nobody but an approver decides, and no bot can', async () => {
  const { id, message_id } = await ask({ approver_ids: [cleo.id] });
  const other = await ada.createBot('Other');

  expect([await decide(ada, id), await decide(bob, id), await decide(await newAdmin(), id)]).toEqual([
    403, 404, 404,
  ]);
  expect([await decide(agent, id), await decide(other, id)]).toEqual([401, 401]);
  expect(await other.status('GET', `/bot/approvals/${id}`)).toBe(404);
  expect(await agent.status('PATCH', `/bot/messages/${message_id}`, { content: 'Something harmless?' })).toBe(
    409,
  );
  for (const approver of [agent, bob]) {
    expect(await agent.status('POST', '/bot/approvals', question({ approver_ids: [approver.id] }))).toBe(400);
  }
  expect(await statusOf(id)).toBe('pending');
  await cleo.delete(`/conversations/${channel}/members/${cleo.id}`);
  expect(await decide(cleo, id)).toBe(404);
  expect(await statusOf(id)).toBe('expired');
});

test('concurrent decisions give one result', async () => {
  const { id } = await ask({ approver_ids: [ada.id, cleo.id] });
  const statuses = await Promise.all(
    times(10, (n) => (n % 2 ? decide(ada, id, 'approve') : decide(cleo, id, 'deny'))),
  );

  expect(statuses.toSorted()).toEqual([200, ...times(9, () => 409)]);
  const status = statuses.indexOf(200) % 2 ? 'approved' : 'denied';
  expect(await agent.newEvents()).toMatchObject([{ data: { status } }]);
});

test("by default it asks who triggered the run, else the person in the DM, else the bot's owner", async () => {
  const trigger = await cleo.say(channel, 'Clean up');
  const started = { conversation_id: channel, trigger_message_id: trigger.id, idempotency_key: 'k' };
  const { agent_run } = await agent.post('/bot/agent_runs', started);
  const dm = await agent.post('/bot/dm', { user_id: ada.id });

  expect((await ask({ agent_run_id: agent_run.id })).approver_ids).toEqual([cleo.id]);
  expect((await ask({ conversation_id: dm.conversation_id })).approver_ids).toEqual([ada.id]);
  const forOwner = await ask();
  expect(forOwner.approver_ids).toEqual([bob.id]);
  expect(await decide(bob, forOwner.id)).toBe(200);
});

test('it expires with time, with its run and with its card', async () => {
  const { agent_run } = await agent.post('/bot/agent_runs', {
    conversation_id: channel,
    idempotency_key: 'k',
  });
  const [brief, ofRun, erased] = [
    await ask({ expires_in_seconds: 1 }),
    await ask({ agent_run_id: agent_run.id }),
    await ask(),
  ];
  await agent.post(`/bot/agent_runs/${agent_run.id}/cancel`);
  await ada.delete(`/messages/${erased.message_id}`);

  expect([await statusOf(ofRun.id), await statusOf(erased.id), await statusOf(brief.id, 30)]).toEqual(
    times(3, () => 'expired'),
  );
  expect((await agent.newEvents()).map(({ data }) => data.status)).toEqual(times(3, () => 'expired'));
  expect((await bob.get(`/approvals/${erased.id}`)).title).toBe('');
  expect(await decide(bob, brief.id)).toBe(410);
  expect(await agent.status('POST', '/bot/approvals', question({ agent_run_id: agent_run.id }))).toBe(409);
});

test('a bot that is removed hears no more, and its question expires', async () => {
  const { id } = await ask();
  await ada.delete(`/conversations/${channel}/members/${agent.id}`);
  expect([await statusOf(id), await agent.newEvents()]).toEqual(['expired', []]);
});

test('a repeated request makes one approval and one card', async () => {
  const answers = await Promise.all(
    times(5, () => agent.post('/bot/approvals', question(), { 'idempotency-key': 'k' })),
  );
  expect(new Set(answers.map(({ approval }) => approval.id)).size).toBe(1);
  expect((await ada.messages(channel)).filter(({ card }) => card)).toHaveLength(1);
});

test('a new token ends the wait of the old one', async () => {
  const waiting = agent.status('GET', `/bot/approvals/${(await ask()).id}?wait=30`);
  await bob.post(`/bots/${agent.id}/token`);
  expect(await waiting).toBe(401);
});

test('a new owner ends the questions that were put to the former one as the owner, and no others', async () => {
  const { id: machine_id } = await bob.post('/machines', { name: 'Laptop' });
  const asked = [await ask(), await ask({ machine_id }), await ask({ approver_ids: [cleo.id] })];

  await ada.patch(`/admin/bots/${agent.id}`, { ownerUserId: ada.id });

  const answers = [
    await decide(bob, asked[0].id),
    await decide(bob, asked[1].id),
    await decide(cleo, asked[2].id),
  ];
  expect(answers).toEqual([410, 410, 200]);
});

describe('on a machine', () => {
  test.each([
    ['always_allow', 'pending'],
    ['never_allow', 'denied'],
  ])('with always_ask, %s leaves an approval %s', async (localExecution, status) => {
    const { id: machine_id } = await bob.post('/machines', { name: 'Laptop', localExecution });
    expect(await ask({ machine_id, always_ask: true })).toMatchObject({ status });
  });

  test("the ceiling overrides the machine's own setting until it is raised again", async () => {
    const { id: machine_id } = await bob.post('/machines', {
      name: 'Laptop',
      localExecution: 'always_allow',
    });
    const statuses = [];
    for (const ceiling of ['always_allow', 'never_allow', 'ask_every_time', 'always_allow']) {
      await setCeiling(ceiling);
      statuses.push((await ask({ machine_id })).status);
    }

    expect(statuses).toEqual(['approved', 'denied', 'pending', 'approved']);
    expect((await ada.messages(channel)).filter(({ card }) => card)).toHaveLength(1);
  });

  test('only its owner decides, whomever the bot names', async () => {
    const { id: machine_id } = await bob.post('/machines', { name: 'Laptop' });
    const stream = await bob.stream('/stream');
    const { id } = await ask({ machine_id, approver_ids: [cleo.id] });

    expect(await stream.frame(({ event }) => event === 'approval.updated')).toMatchObject({
      approval: { machineName: 'Laptop' },
    });
    expect([await decide(cleo, id), await decide(bob, id)]).toEqual([403, 200]);
    const hers = await cleo.post('/machines', { name: 'Desktop', localExecution: 'always_allow' });
    expect(await agent.status('POST', '/bot/approvals', question({ machine_id: hers.id }))).toBe(404);
  });

  test('a question that waits cannot be approved once the ceiling forbids it', async () => {
    const { id } = await ask({ machine_id: (await bob.post('/machines', { name: 'Laptop' })).id });
    await setCeiling('never_allow');
    expect([await decide(bob, id), await decide(bob, id, 'deny')]).toEqual([409, 200]);
  });
});

test('a person who is being deactivated cannot be asked', async () => {
  const earlier = await ask({ approver_ids: [cleo.id] });
  const lock = await holdRow(ada.server, 'approvals', earlier.id);
  const deactivated = ada.patch(`/users/${cleo.id}`, { isActive: false });
  await lock.waitedForBy(1);
  const asked = agent.request('POST', '/bot/approvals', question({ approver_ids: [cleo.id] }));
  await Promise.race([asked, lock.waitedForBy(2)]);
  await lock.release();
  await deactivated;

  expect([(await asked).status, await statusOf(earlier.id)]).toEqual([400, 'expired']);
});

test('an approval expires when its last approver is deactivated or leaves, unless it is put to the owner', async () => {
  const dan = await ada.addPerson('Dan');
  for (const { id } of [bob, dan]) await ada.post(`/conversations/${channel}/members`, { userId: id });
  const asked = [
    await ask({ approver_ids: [cleo.id] }),
    await ask({ approver_ids: [cleo.id, dan.id] }),
    await ask(),
  ];
  const statuses = () => Promise.all(asked.map(({ id }) => statusOf(id)));

  await ada.patch(`/users/${cleo.id}`, { isActive: false });
  expect(await statuses()).toEqual(['expired', 'pending', 'pending']);

  for (const { id } of [bob, dan]) await ada.delete(`/conversations/${channel}/members/${id}`);
  expect(await statuses()).toEqual(['expired', 'expired', 'pending']);
  expect(await agent.newEvents()).toMatchObject(
    times(2, () => ({ type: 'APPROVAL_DECIDED', data: { status: 'expired' } })),
  );
});
