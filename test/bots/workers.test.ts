import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { newAdmin } from '../support/cast';
import { sharedServer } from '../support/server';
import { eventually, times } from '../support/wait';

async function scene() {
  const ada = await newAdmin();
  const bot = await ada.createBot();
  const take = async (worker_id: string) => (await bot.put('/bot/events/lease', { worker_id })).is_holder;
  const listening = () => ada.get(`/bots/${bot.id}/listening`);
  const age = (column: string) =>
    sharedServer.sql(`UPDATE event_readers SET ${column} = now() - interval '1 s' WHERE bot_id = $1`, [
      bot.id,
    ]);
  return { ada, bot, dm: await ada.openDm(bot), take, listening, age };
}

test('one of many copies gets the lease, until it gives it up or it runs out', async () => {
  const { ada, bot, dm, take, age } = await scene();
  const copies = times(6, () => randomUUID());
  const answers = await Promise.all(copies.map(take));
  expect(answers.filter(Boolean)).toHaveLength(1);
  const [holder, other] = [copies[answers.indexOf(true)], copies[answers.indexOf(false)]];

  await ada.say(dm, 'Hello');
  expect(await bot.newEvents()).toHaveLength(1);
  await bot.delete(`/bot/events/lease?worker_id=${other}`);
  expect([await take(other), await take(holder)]).toEqual([false, true]);
  await bot.delete(`/bot/events/lease?worker_id=${holder}`);
  expect([await take(other), await take(holder)]).toEqual([true, false]);
  await age('worker_until');
  expect([await take(holder), await take(other)]).toEqual([true, false]);
});

test('events finished in any order stay out of an unfinished poll, and a plain poll starts at the first other', async () => {
  const orders = fc.shuffledSubarray([0, 1, 2, 3, 4]);
  const property = fc.asyncProperty(orders, async (order) => {
    const { ada, bot, dm } = await scene();
    for (const text of '01234') await ada.say(dm, text);
    const { events, next_cursor } = await bot.get('/bot/events?unfinished=true');
    await bot.get(`/bot/events?unfinished=true&cursor=${next_cursor}`);
    for (const index of order) await bot.put('/bot/events/finished', { cursors: [events[index].cursor] });

    const left = events.filter((_event: unknown, index: number) => !order.includes(index));
    expect((await bot.get('/bot/events?unfinished=true')).events).toEqual(left);
    const rest = left.length > 0 ? events.slice(events.indexOf(left[0])) : [];
    expect((await bot.get('/bot/events')).events).toEqual(
      rest.map((event: object) => ({ ...event, cursor: undefined })),
    );
  });
  await fc.assert(property, { seed: 12, numRuns: 6, examples: [[[4, 0, 2, 1, 3]]] });
});

test("a bot finishes only its own events, and one conversation's can be read alone", async () => {
  const { ada, bot, dm } = await scene();
  await ada.say(await ada.createChannel('team', [bot]), 'Elsewhere');
  await ada.say(dm, 'Here');
  const read = async () => (await bot.get(`/bot/events?unfinished=true&conversation_id=${dm}`)).events;
  const [{ cursor, payload_json }] = await read();
  expect(JSON.parse(payload_json).text).toBe('Here');

  const other = await ada.createBot('Other');
  expect(await other.status('PUT', '/bot/events/finished', { cursors: [cursor] })).toBe(400);
  expect(await read()).toHaveLength(1);
});

test('a bot is listening while it polls or holds the lease, and its last connection is kept', async () => {
  const { ada, bot, take, listening, age } = await scene();
  expect(await listening()).toEqual({
    botId: bot.id,
    botName: 'Echo',
    isListening: false,
    lastConnectedAt: null,
  });
  await bot.newEvents();
  await eventually(async () => (await listening()).isListening);
  await age('reading_until');
  expect(await listening()).toMatchObject({ isListening: false, lastConnectedAt: expect.any(String) });

  await take(randomUUID());
  expect((await listening()).isListening).toBe(true);
  await ada.delete(`/bots/${bot.id}/token`);
  expect((await listening()).isListening).toBe(false);
  expect(await (await ada.addPerson('Bob')).status('GET', `/bots/${bot.id}/listening`)).toBe(404);
});

test('the people in a conversation learn whether its bots listen, by stream or by webhook', async () => {
  const { ada, bot } = await scene();
  const [bob, hooked] = [await ada.addPerson('Bob'), await ada.createBot('Hooked')];
  await sharedServer.sql("UPDATE bots SET delivery_mode = 'webhook' WHERE id = $1", [hooked.id]);
  const path = `/conversations/${await ada.createChannel('team', [bot, hooked, bob])}/listening`;
  const silent = async () => (await bob.get(path)).bots.filter((one: any) => !one.isListening);
  expect(await silent()).toMatchObject([{ botName: 'Echo' }]);

  const hangUp = new AbortController();
  const headers = { authorization: `Bearer ${bot.token}` };
  await fetch(`${sharedServer.url}/api/v1/bot/stream`, { headers, signal: hangUp.signal });
  await eventually(async () => (await silent()).length === 0);
  hangUp.abort();
  expect(await (await ada.addPerson('Cleo')).status('GET', path)).toBe(403);
});
