import { eventsOf, openTask, readRun, RUNS, runRequest, startRun, TASKS } from '../support/agents';
import { Bot, newAdmin, Person } from '../support/cast';
import { times } from '../support/wait';

const BUTTON = JSON.stringify({
  version: 1,
  blocks: [{ type: 'actions', elements: [{ type: 'button', action_id: 'go', label: 'Go' }] }],
});

let ada: Person, bob: Person, eve: Person, bot: Bot, channel: string, path: string;

const archive = (isArchived = true) => bob.patch(path, { isArchived });

beforeEach(async () => {
  ada = await newAdmin();
  [bob, eve, bot] = [await ada.addPerson('Bob'), await ada.addPerson('Eve'), await ada.createBot()];
  channel = await bob.createChannel('team', [eve, bot]);
  path = `/conversations/${channel}`;
});

test('only its creator or an administrator archives a channel, and never a DM or the default one', async () => {
  const change = { isArchived: true };
  expect(await eve.refusal('PATCH', path, { ...change, name: 'mine' })).toBe('403 forbidden');
  expect(await eve.get(path)).toMatchObject({ name: 'team', isArchived: false });
  expect(await bob.status('PATCH', `/conversations/${await bob.openDm(eve)}`, change)).toBe(400);
  expect(await bob.status('PATCH', path, {})).toBe(400);

  expect(await ada.patch(path, change)).toMatchObject(change);
  expect(await bob.patch(path, change)).toMatchObject(change);
  expect(await bob.patch(path, { isArchived: false, name: 'back' })).toMatchObject({
    isArchived: false,
    name: 'back',
  });
  const log = await ada.list(`/admin/audit-log?targetId=${channel}`);
  expect(log.filter(({ action }) => action === 'conversation.archived')).toHaveLength(1);

  await ada.server.sql('UPDATE conversations SET is_default = true WHERE id = $1', [channel]);
  expect(await ada.refusal('PATCH', path, change)).toBe('409 conflict');
});

test('every kind of new content is 409 until the channel is brought back', async () => {
  const here = { conversation_id: channel };
  const [own, bots] = [
    (await bob.say(channel, 'Hello')).id,
    await bot.say(channel, 'Go?', { metadata_json: BUTTON }),
  ];
  const click = await bob.post(`/messages/${bots}/interactions`, { actionId: 'go' });
  const [task, reviewed] = [await openTask(bot, channel), await openTask(bot, channel)];
  await ada.put(`/bots/${bot.id}/commands`, { commands: [{ name: 'ask', description: 'Ask' }] });
  const writes: [Person | Bot, string, string, object?][] = [
    [bob, 'POST', `${path}/messages`, { text: 'More' }],
    [bob, 'PATCH', `/messages/${own}`, { text: 'Changed' }],
    [bob, 'PUT', `/messages/${own}/reactions/👍`],
    [bob, 'POST', `${path}/files`, { fileName: 'a.txt', fileSize: 1, mimeType: 'text/plain' }],
    [bob, 'POST', `${path}/commands`, { command: 'ask' }],
    [bob, 'POST', `/messages/${bots}/interactions`, { actionId: 'go' }],
    [bob, 'POST', `/tasks/${reviewed.widget_id}/review`, { decision: 'close', sequence: 1 }],
    [bob, 'PATCH', path, { name: 'renamed' }],
    [bot, 'POST', '/bot/messages', { ...here, content: 'More' }],
    [bot, 'PATCH', `/bot/messages/${bots}`, { content: 'Changed' }],
    [bot, 'POST', `/bot/interactions/${click.id}/respond`, { ephemeral_text: 'Done' }],
    [bot, 'POST', RUNS, runRequest(channel)],
    [bot, 'POST', TASKS, { ...here, title: 'More', source_message_id: own }],
    [bot, 'PATCH', `${TASKS}/${task.widget_id}`, { action: 'update', sequence: 1, title: 'Changed' }],
    [bot, 'POST', '/bot/approvals', { ...here, title: 'May I?', approver_ids: [bob.id] }],
  ];

  await archive();
  const before = await bob.messages(channel);
  for (const [who, method, route, body] of writes)
    expect([route, await who.refusal(method, route, body)]).toEqual([route, '409 conflict']);
  expect(await bob.messages(channel)).toEqual(before);

  await archive(false);
  for (const [who, method, route, body] of writes)
    expect([route, await who.refusal(method, route, body)]).toEqual([route, expect.stringMatching(/^20/)]);
});

test('it can still be read, deleted from and left', async () => {
  const { id } = await eve.say(channel, 'Hello');
  await archive();
  expect((await bot.history(channel)).map(({ id }) => id)).toContain(id);
  expect(await eve.delete(`/messages/${id}`)).toMatchObject({ isDeleted: true });
  await eve.delete(`${path}/members/${eve.id}`);
  expect((await bob.messages(channel))[0].system).toMatchObject({ type: 'user_left', userId: eve.id });
});

test('it cancels the runs and expires the approvals there, and no others', async () => {
  const [run, elsewhere] = [await startRun(bot, channel), await startRun(bot, await ada.openDm(bot))];
  const question = { conversation_id: channel, title: 'May I?', approver_ids: [bob.id] };
  const { approval } = await bot.post('/bot/approvals', question);
  await archive();
  expect(await readRun(bot, run)).toMatchObject({ status: 'cancelled', error_code: 'channel_archived' });
  expect(await readRun(bot, elsewhere)).toMatchObject({ status: 'accepted' });
  expect(await eventsOf(bot, 'AGENT_RUN_STOPPED')).toMatchObject([{ run_id: run.id, user_id: bob.id }]);
  expect(await bob.get(`/approvals/${approval.id}`)).toMatchObject({ status: 'expired' });
});

test('a send that races the archiving is either before it or refused', async () => {
  const send = () => eve.status('POST', `${path}/messages`, { text: 'Racing' });
  const [early, archived, late] = [times(10, send), archive(), times(10, send)];
  const statuses = await Promise.all([...early, ...late]);
  const messages = await bob.messages(channel);
  expect(messages[0].msgIndex).toBe((await archived).lastMsgIndex);
  expect(messages.filter(({ text }) => text === 'Racing')).toHaveLength(
    statuses.filter((status) => status !== 409).length,
  );
});
