import fc from 'fast-check';
import { eventsOf } from '../support/agents';
import { ALL_EVENTS, newAdmin, Person } from '../support/cast';
import { seedHistory } from '../support/history';
import { eventually, times } from '../support/wait';

const PATH = '/admin/retention';

const erasedIn = async (person: Person, channel: string) =>
  (await person.messages(channel))
    .filter(({ system }) => !system)
    .map(({ isDeleted }) => isDeleted)
    .reverse();

test('it is off until an administrator sets it, and each change is audited', async () => {
  const ada = await newAdmin();
  const bob = await ada.addPerson('Bob');
  expect(await ada.get(PATH)).toEqual({ messageDays: null });
  expect([await bob.status('GET', PATH), await bob.status('PATCH', PATH, { messageDays: 1 })]).toEqual([
    403, 403,
  ]);
  for (const messageDays of [0, -1, 1.5, '30', 36_501, undefined])
    expect(await ada.refusal('PATCH', PATH, { messageDays })).toBe('400 invalid_request messageDays');

  for (const messageDays of [30, 30, null]) {
    await ada.patch(PATH, { messageDays });
    expect(await ada.get(PATH)).toEqual({ messageDays });
  }
  expect((await ada.list('/admin/audit-log?action=retention.updated')).map(({ changes }) => changes)).toEqual(
    [{ messageDays: { from: 30, to: null } }, { messageDays: { from: null, to: 30 } }],
  );
});

test("it erases just the organisation's older messages, over several chunks, and again when shortened", async () => {
  const [ada, stranger] = [await newAdmin(), await newAdmin()];
  const untouched = await stranger.createChannel('other');
  await seedHistory(stranger, untouched, [100]);
  const histories = [
    times(60, (index) => 70 - index),
    ...fc.sample(fc.array(fc.nat(60)), { seed: 1, numRuns: 4 }),
  ];
  const channels: string[] = [];
  for (const ages of histories) {
    channels.push(await ada.createChannel('team'));
    await seedHistory(
      ada,
      channels.at(-1)!,
      ages.sort((a, b) => b - a),
    );
  }

  for (const messageDays of [40, 15]) {
    await ada.patch(PATH, { messageDays });
    await eventually(async () => {
      const erased = await Promise.all(channels.map((channel) => erasedIn(ada, channel)));
      expect(erased).toEqual(histories.map((ages) => ages.map((age) => age >= messageDays)));
      return true;
    });
  }
  expect(await erasedIn(stranger, untouched)).toEqual([false]);
});

test('bots are told as of a delete, in an archived channel too', async () => {
  const ada = await newAdmin();
  const bot = await ada.createBot('Scout', { eventTypes: ALL_EVENTS });
  const channel = await ada.createChannel('team', [bot]);
  await seedHistory(ada, channel, [2]);
  await ada.patch(`/conversations/${channel}`, { isArchived: true });
  await ada.patch(PATH, { messageDays: 1 });
  await eventually(async () => (await erasedIn(ada, channel))[0]);
  expect(await eventsOf(bot, 'MESSAGE_DELETED')).toMatchObject([{ conversation_id: channel, user_id: '' }]);
});
