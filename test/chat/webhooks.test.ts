import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Bot, newAdmin, Person } from '../support/cast';
import { ROOT } from '../support/process';
import { hang, newestDelivery, Receiver, reply } from '../support/receiver';
import { eventually, sleep, times } from '../support/wait';

let ada: Person, ship: Bot, channel: string, receiver: Receiver;

const deliveries = () => ada.list(`/bots/${ship.id}/deliveries`);
const delivery = (expected: object) => newestDelivery(ada, ship, expected);
const retryPath = (id: string) => `/bots/${ship.id}/deliveries/${id}/retry`;
const secondsUntil = (time: string) => (Date.parse(time) - Date.now()) / 1000;
const postponed = reply(503, undefined, { 'Retry-After': '3600' });

/** Lets the time pass that the bot's retries wait for. */
async function skipWaiting() {
  await ada.server.sql('UPDATE deliveries SET retry_at = now() WHERE bot_id = $1 AND retry_at IS NOT NULL', [
    ship.id,
  ]);
  await ada.server.sql('UPDATE work_lanes SET due_at = now() WHERE owner = $1', [ship.id]);
}

const nothingWaits = () =>
  eventually(
    async () => (await ada.server.sql('SELECT FROM work_lanes WHERE owner = $1', [ship.id])).length === 0,
  );

beforeEach(async () => {
  ada = await newAdmin();
  ship = await ada.createBot('Ship');
  channel = await ada.createChannel('team', [ship]);
  receiver = await Receiver.of(ada, ship);
});

describe('a delivery', () => {
  test('is signed over its raw bytes, and carries the event that a poll gives', async () => {
    const text = 'Привет 👋🏽 line\u2028break "\\ <b>';
    await ada.say(channel, text);
    const received = await receiver.request(0);
    const [polled] = await ship.newEvents();

    expect(receiver.verifies(received)).toBe(true);
    expect(received.raw.includes('Привет 👋🏽 line\u2028break')).toBe(true);
    expect(received.event).toEqual({
      event_id: polled.id,
      event_type: 'MESSAGE_CREATED',
      occurred_at: expect.stringMatching(/^\d{4}-.*Z$/),
      space_id: ada.organisationId,
      bot_id: ship.id,
      conversation_id: channel,
      thread_id: '',
      actor_user_id: ada.id,
      data: { ...polled.data, text },
      context: { messages: [] },
    });
    expect(received.headers).toMatchObject({
      'content-type': 'application/json',
      'content-length': String(received.raw.length),
    });
    expect(Math.abs(Number(received.headers['x-partyflow-timestamp']) - Date.now() / 1000)).toBeLessThan(60);
    expect(await delivery({ state: 'delivered' })).toMatchObject({
      id: received.headers['x-partyflow-delivery-id'],
      eventId: polled.id,
      attempts: 1,
      responseStatus: 200,
      error: null,
      nextAttemptAt: null,
    });
    const stored = await ada.server.sql('SELECT * FROM bots WHERE id = $1', [ship.id]);
    expect(JSON.stringify(stored)).not.toContain(receiver.secret);
  });

  test("passes the guide's signature check, and fails it once changed", async () => {
    const [, source] = /```js\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/bots.md'), 'utf8'))!;
    const isGenuine = new Function('require', `${source}; return isGenuine;`)(require);
    await ada.say(channel, 'Привет\u2028👋');
    const { headers, raw } = await receiver.request(0);

    expect(isGenuine(receiver.secret, headers, raw)).toBe(true);
    expect(isGenuine(receiver.secret, headers, Buffer.concat([raw, Buffer.from(' ')]))).toBe(false);
    expect(isGenuine(receiver.secret, {}, raw)).toBe(false);
  });

  test('carries the messages before its event, oldest first, as in history', async () => {
    await ada.patch(`/bots/${ship.id}/integration`, {
      contextSize: 2,
      eventTypes: ['MESSAGE_CREATED', 'REACTION_ADDED'],
    });
    const [root] = [
      await ship.say(channel, 'one'),
      await ship.say(channel, 'two'),
      await ship.say(channel, 'three'),
    ];
    const before = (await ship.history(channel, 'limit=2')).reverse();
    receiver.respond = hang;
    const { id } = await ada.say(channel, 'four');
    await ada.put(`/messages/${id}/reactions/👍`);
    await ada.say(channel, 'in the thread', { parentMessageId: root });

    const first = await receiver.request(0);
    receiver.respond = reply(204);
    first.response.end();
    const contextOf = async (position: number) => (await receiver.request(position)).event.context.messages;
    expect(await contextOf(0)).toEqual(before);
    expect(await contextOf(1)).toMatchObject([{ text: 'three' }, { text: 'four' }]);
    expect(await contextOf(2)).toMatchObject([{ text: 'one' }]);
    expect(receiver.received[2].event.thread_id).toBe(root);
  });

  test('that is retried has the secret, the URL and the erasures of that moment', async () => {
    receiver.respond = postponed;
    const { id } = await ada.say(channel, 'a password');
    const waiting = await delivery({ attempts: 1 });
    await ada.delete(`/messages/${id}`);
    const moved = await Receiver.of(ada, ship);
    await ada.post(retryPath(waiting.id));

    const again = await moved.request(0);
    expect(again.event).toMatchObject({ event_id: waiting.eventId, data: { message_id: id, text: '' } });
    expect([moved.verifies(again), receiver.verifies(again)]).toEqual([true, false]);
  });

  test('is removed from the log after a week', async () => {
    await ada.say(channel, 'old');
    const { id } = await delivery({ state: 'delivered' });
    await ada.say(channel, 'new');
    await ada.server.sql("UPDATE deliveries SET created_at = now() - interval '8 days' WHERE id = $1", [id]);
    await eventually(async () => (await deliveries()).length === 1);
    expect(await ada.status('POST', retryPath(id))).toBe(404);
  });

  test('is listed for the owner and administrators, and retried by the owner', async () => {
    const [bob, root, stranger] = [
      await ada.addPerson('Bob'),
      await ada.addPerson('Root', 'admin'),
      await newAdmin(),
    ];
    await ada.say(channel, 'hello');
    const done = await delivery({ state: 'delivered' });
    const [path, adminPath] = [`/bots/${ship.id}/deliveries`, `/admin/bots/${ship.id}/deliveries`];

    expect(await root.list(adminPath)).toEqual([done]);
    expect([await bob.status('GET', adminPath), await stranger.status('GET', adminPath)]).toEqual([403, 404]);
    expect([await root.status('GET', path), await root.status('POST', retryPath(done.id))]).toEqual([
      404, 404,
    ]);
    const { id: bobsBot } = await bob.createBot();
    expect(await bob.status('POST', `/bots/${bobsBot}/deliveries/${done.id}/retry`)).toBe(404);

    expect(await ada.post(retryPath(done.id))).toMatchObject({ id: done.id, state: 'pending' });
    await delivery({ state: 'delivered', attempts: 2 });
    expect(receiver.texts).toEqual(['hello', 'hello']);
  });
});

describe('a receiver', () => {
  test.each([
    ['fails', reply(500), 2],
    ['redirects', reply(307, undefined, { Location: '/elsewhere' }), 2],
    ['answers 429', reply(429, undefined, { 'Retry-After': '4' }), 4],
    ['drops the connection', ({ response }: any) => response.destroy(), 2],
    ['hangs', hang, 11],
  ])('that %s gets the event later', async (_name, failure, leastSeconds) => {
    receiver.respond = (received) => (receiver.received.length === 1 ? failure : reply(200))(received);
    await ada.say(channel, 'hello');
    const [first, second] = [await receiver.request(0), await receiver.request(1)];

    expect([second.path, second.raw]).toEqual(['/hook', first.raw]);
    expect(second.headers['x-partyflow-delivery-id']).toBe(first.headers['x-partyflow-delivery-id']);
    const [sent, resent] = [first, second].map(({ headers }) => Number(headers['x-partyflow-timestamp']));
    expect(resent - sent).toBeGreaterThanOrEqual(leastSeconds);
    expect(receiver.verifies(second)).toBe(true);
    await delivery({ state: 'delivered', attempts: 2, error: null });
  });

  test('that never recovers is tried eight times over about a day', async () => {
    receiver.respond = reply(500);
    await ada.say(channel, 'hello');
    let span = 0;
    for (let attempts = 2; attempts < 8; attempts++) {
      const { id, nextAttemptAt } = await delivery({ state: 'pending', attempts });
      span += secondsUntil(nextAttemptAt);
      await ada.post(retryPath(id));
    }
    await delivery({
      state: 'failed',
      attempts: 8,
      nextAttemptAt: null,
      error: 'The receiver answered 500.',
    });
    expect(Math.round(span / 3600)).toBe(24);
    await nothingWaits();
    expect(receiver.received).toHaveLength(8);
  });

  test.each([
    ['a date', () => new Date(Date.now() + 7_200_000).toUTCString(), 2],
    ['more than a day', () => '9'.repeat(400), 24],
    ['nonsense', () => 'soon', 0],
  ])('may put %s in Retry-After', async (_name, retryAfter, hours) => {
    receiver.respond = reply(429, undefined, { 'Retry-After': retryAfter() });
    await ada.say(channel, 'hello');
    const { nextAttemptAt } = await delivery({ state: 'pending', responseStatus: 429 });
    expect(secondsUntil(nextAttemptAt) / 3600).toBeCloseTo(hours, 1);
  });

  test('that refuses one event still gets the next', async () => {
    receiver.respond = (received) =>
      (received.event.data.text === 'poison' ? postponed : reply(200))(received);
    for (const text of ['poison', 'two', 'three']) await ada.say(channel, text);
    await delivery({ state: 'delivered' });
    expect(receiver.texts).toEqual(['poison', 'two', 'three']);
  });

  test('that hangs has at most eight requests open, and delays no other bot', async () => {
    receiver.respond = hang;
    const healthy = await ada.createBot('Healthy');
    const other = await Receiver.of(ada, healthy);
    const channels = await Promise.all(times(10, (index) => ada.createChannel(`c${index}`, [ship, healthy])));
    for (const text of ['one', 'two']) await Promise.all(channels.map((id) => ada.say(id, text)));

    await other.request(19);
    const open = await eventually(() => {
      const hanging = receiver.received.filter(({ response }) => !response.destroyed);
      return hanging.length >= 8 && hanging;
    });
    expect(new Set(open.map(({ event }) => event.conversation_id)).size).toBe(8);
    expect(open).toHaveLength(8);

    receiver.respond = reply(200);
    for (const { response } of open) response.end();
    await eventually(async () => (await deliveries()).every(({ state }) => state === 'delivered'));
  });

  test.each([
    ['never ends', Buffer.alloc(64 * 1024)],
    ['stalls', undefined],
  ])('whose 200 has a body that %s is cut off', async (_name, chunk) => {
    receiver.respond = ({ response }) => {
      response.writeHead(200).write('{');
      if (chunk) response.on('drain', () => response.write(chunk)).write(chunk);
    };
    await ada.say(channel, 'hello');
    await delivery({ state: 'delivered', attempts: 1 });
    await eventually(() => receiver.received[0].response.destroyed);
  });

  test('that closes an idle connection just as it is reused costs no attempt', async () => {
    const used = new Set();
    receiver.respond = ({ response }) => {
      if (used.has(response.socket)) return response.destroy();
      used.add(response.socket);
      return response.end();
    };
    for (const text of ['one', 'two']) await ada.say(channel, text);
    await delivery({ state: 'delivered', attempts: 1 });
  });
});

describe.each<[string, () => Promise<unknown>]>([
  ['switched off', () => ada.patch(`/admin/bots/${ship.id}`, { isActive: false })],
  ['deleted', () => ada.delete(`/bots/${ship.id}`)],
  ['removed from the channel', () => ada.delete(`/conversations/${channel}/members/${ship.id}`)],
  ['put back in poll mode', () => ada.patch(`/bots/${ship.id}/integration`, { deliveryMode: 'poll' })],
  [
    'handed over',
    async () => ada.patch(`/admin/bots/${ship.id}`, { ownerUserId: (await ada.addPerson('Bob')).id }),
  ],
])('a bot that is %s', (_name, stop) => {
  const states = async () =>
    (await ada.server.sql('SELECT state FROM deliveries WHERE bot_id = $1', [ship.id])).map(
      ({ state }) => state,
    );

  test('gets nothing more: no retry, nothing queued and nothing new', async () => {
    receiver.respond = (received) => (received.event.data.text === 'failed' ? postponed : hang)(received);
    for (const text of ['failed', 'in flight', 'queued']) await ada.say(channel, text);
    const inFlight = await receiver.request(1);
    const [{ id }] = await deliveries();

    await stop();
    expect(await states()).toEqual(times(3, () => 'cancelled'));
    inFlight.response.writeHead(500).end();
    await ada.say(channel, 'new');
    expect([404, 409]).toContain(await ada.status('POST', retryPath(id)));
    await skipWaiting();
    await nothingWaits();

    expect(receiver.texts).toEqual(['failed', 'in flight']);
    expect(await states()).toEqual(times(3, () => 'cancelled'));
  });

  test('gets no delivery that was being written meanwhile', async () => {
    receiver.respond = postponed;
    await ada.say(channel, 'failed');
    await delivery({ attempts: 1 });
    await stop();
    await ada.server.sql(
      `WITH late AS (UPDATE deliveries SET state = 'pending', retry_at = NULL WHERE bot_id = $1 RETURNING *)
       INSERT INTO work_lanes (kind, key, owner, due_at)
       SELECT 'webhooks', bot_id || ' ' || conversation_id, bot_id, now() FROM late
       ON CONFLICT (kind, key) DO UPDATE SET due_at = now()`,
      [ship.id],
    );
    // Any new delivery wakes the node.
    const other = await ada.createBot('Other');
    await Receiver.of(ada, other);
    await ada.say(await ada.openDm(other), 'wake up');

    await nothingWaits();
    expect([receiver.texts, await states()]).toEqual([['failed'], ['cancelled']]);
  });

  test('cannot speak through a response that was still open', async () => {
    receiver.respond = hang;
    await ada.put(`/bots/${ship.id}/commands`, { commands: [{ name: 'deploy', description: '' }] });
    await ada.post(`/conversations/${channel}/commands`, { command: 'deploy' });
    const { response } = await receiver.request(0);
    await stop();
    response.end(JSON.stringify({ send_message: { text: 'still here' } }));

    await nothingWaits();
    expect((await ada.messages(channel)).map(({ text }) => text)).not.toContain('still here');
  });
});

describe("the response to an interaction's webhook", () => {
  const BUTTON =
    '{"blocks":[{"type":"actions","elements":[{"type":"button","action_id":"go","label":"Go"}]}]}';
  const answered = (id: string) =>
    eventually(async () => {
      const interaction = await ada.get(`/interactions/${id}`);
      return interaction.status === 'answered' && interaction;
    });
  const click = async (): Promise<string> => {
    const message = await ship.say(channel, 'Go?', { metadata_json: BUTTON });
    return (await ada.post(`/messages/${message}/interactions`, { actionId: 'go' })).id;
  };

  test('answers a command, a click and a modal', async () => {
    await ada.put(`/bots/${ship.id}/commands`, { commands: [{ name: 'deploy', description: '' }] });
    receiver.respond = reply(200, { send_message: { text: 'Go?', metadata_json: BUTTON } });
    const command = await ada.post(`/conversations/${channel}/commands`, { command: 'deploy' });
    await answered(command.id);
    expect(receiver.received[0].headers['x-partyflow-trigger-id']).toBe(command.id);

    const [{ id: message }] = await ada.messages(channel);
    receiver.respond = reply(200, { open_modal: { title: 'Sure?', fields: [] } });
    const clicked = await ada.post(`/messages/${message}/interactions`, { actionId: 'go' });
    expect((await answered(clicked.id)).modal.title).toBe('Sure?');

    receiver.respond = reply(202, { update_message: { text: 'Готово' } });
    await answered((await ada.post(`/interactions/${clicked.id}/submit`, { values: {} })).id);
    expect((await ada.get(`/messages/${message}`)).text).toBe('Готово');
    expect(await ship.status('POST', `/bot/interactions/${clicked.id}/respond`, { noop: true })).toBe(409);
  });

  test.each<[string, Receiver['respond'], string | null]>([
    ['is empty', reply(200), null],
    ['only acknowledges', reply(200, { ok: true }), null],
    ['is not JSON', ({ response }) => response.end('OK'), null],
    ['is too long', reply(200, { noop: true, padding: 'x'.repeat(1024 * 1024) }), null],
    [
      'has a failing status',
      reply(400, { noop: true }, { 'Retry-After': '3600' }),
      'The receiver answered 400.',
    ],
    [
      'breaks a rule',
      reply(200, { send_message: { text: 'x'.repeat(16_001) } }),
      'The answer was not taken: send_message.text must be at most 16000 characters long.',
    ],
    [
      'is late',
      ({ response }) => sleep(3100).then(() => response.end('{"noop":true}')),
      'The answer was not taken: it came after 3 seconds.',
    ],
  ])('leaves it open when it %s', async (_name, respond, error) => {
    receiver.respond = respond;
    const id = await click();
    await delivery({ attempts: 1, error });
    expect(await ship.status('POST', `/bot/interactions/${id}/respond`, { noop: true })).toBe(200);
  });

  test('means nothing for any other event', async () => {
    receiver.respond = reply(200, { send_message: { text: 'unasked' } });
    await ada.say(channel, 'hello');
    await delivery({ state: 'delivered', error: null });
    expect((await ada.messages(channel))[0].text).toBe('hello');
  });
});
