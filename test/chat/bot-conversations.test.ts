import { startRun } from '../support/agents';
import { Bot, newAdmin, Person } from '../support/cast';

let ada: Person, bob: Person, scout: Bot, dm: string, channel: string, path: string;

// Bob owns Scout, which Ada uses in a DM and in a private channel of hers.
beforeEach(async () => {
  ada = await newAdmin();
  bob = await ada.addPerson('Bob');
  scout = await bob.createBot('Scout');
  await bob.patch(`/bots/${scout.id}`, { visibility: 'team' });
  dm = await ada.openDm(scout);
  channel = await ada.createChannel('plans', [scout], 'private');
  path = `/bots/${scout.id}/conversations`;
});

test("only the owner lists a bot's conversations, and they include those that the owner is not in", async () => {
  const own = await bob.openDm(scout);
  const elsewhere = await ada.createChannel('elsewhere', [], 'private');

  expect(await bob.list(path)).toMatchObject([
    { id: dm, type: 'dm', peer: { id: ada.id, name: 'Ada' }, isMember: false },
    { id: channel, type: 'channel', name: 'plans', peer: null, isMember: false },
    { id: own, peer: { id: bob.id }, isMember: true },
  ]);
  expect([await ada.status('GET', path), await ada.status('DELETE', `${path}/${dm}`)]).toEqual([403, 403]);
  expect(await bob.status('DELETE', `${path}/${elsewhere}`)).toBe(404);
});

test('an unshared bot that is taken out ends its work there, and comes back only when shared again', async () => {
  const run = await startRun(scout, dm);
  await bob.patch(`/bots/${scout.id}`, { visibility: 'owner' });

  for (const id of [dm, channel]) await bob.delete(`${path}/${id}`);

  expect(await bob.list(path)).toEqual([]);
  expect(await bob.get(`/agent-runs/${run.id}`)).toMatchObject({
    status: 'cancelled',
    errorCode: 'bot_removed',
  });
  await scout.newEvents();
  for (const id of [dm, channel]) await ada.say(id, '@Scout are you there?');
  expect(await scout.newEvents()).toEqual([]);
  expect(await scout.status('POST', '/bot/messages', { conversation_id: dm, content: 'Yes' })).toBe(403);
  expect(await ada.status('POST', '/conversations', { type: 'dm', botId: scout.id })).toBe(404);

  await bob.patch(`/bots/${scout.id}`, { visibility: 'team' });
  expect(await ada.openDm(scout)).toBe(dm);
  await ada.say(dm, 'Welcome back');
  expect(await scout.newEvents()).toMatchObject([{ type: 'MESSAGE_CREATED' }]);
});
