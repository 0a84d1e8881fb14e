import { Bot, newAdmin, Person } from '../support/cast';
import { Client } from '../support/client';
import { eventually, times } from '../support/wait';

const KEY = { 'idempotency-key': 'order:42_a.b-c' };
const SCOUT = { from: 'profile', name: 'Scout' };

let ada: Person, echo: Bot, channel: string;

beforeEach(async () => {
  ada = await newAdmin();
  echo = await ada.createBot('Echo');
  channel = await ada.createChannel('team', [echo]);
});

test.each<[string, () => [Client, string, object, string]]>([
  ['a bot', () => [ada, '/bots', SCOUT, '/bots']],
  ['a template share', () => [ada, `/bots/${echo.id}/template-shares`, {}, '/bot-templates']],
  ['a machine', () => [ada, '/machines', { name: 'Laptop' }, '/machines']],
  ['a channel', () => [ada, '/conversations', { type: 'channel', name: 'news' }, '/conversations']],
  ["a bot's DM", () => [echo, '/bot/dm', { user_id: ada.id }, '/conversations']],
  [
    "a person's message",
    () => [ada, `/conversations/${channel}/messages`, { text: 'once' }, `/conversations/${channel}/messages`],
  ],
  [
    "a bot's message",
    () => [
      echo,
      '/bot/messages',
      { conversation_id: channel, content: 'once' },
      `/conversations/${channel}/messages`,
    ],
  ],
])('twenty concurrent repeats of one key make %s once, and give one answer', async (_thing, request) => {
  const [caller, path, body, list] = request();
  const before = await ada.list(list);
  const answers = await Promise.all(times(20, () => caller.request('POST', path, body, KEY)));

  const firsts = answers.filter(({ headers }) => headers.get('idempotent-replayed') !== 'true');
  expect(firsts.map(({ status }) => status)).toEqual([caller === ada ? 201 : 200]);
  for (const { status, body } of answers) expect([status, body]).toEqual([firsts[0].status, firsts[0].body]);
  expect(await ada.list(list)).toHaveLength(before.length + 1);
});

test('a repeat gives the first answer, however it is laid out and whatever has changed since', async () => {
  const first = await ada.post('/bots', SCOUT, KEY);
  await ada.delete(`/bots/${first.id}`);
  expect(await ada.post('/bots/', '{ "name": "Scout",\n "from": "profile" }', KEY)).toEqual(first);
});

test('the same key with another body is a conflict, in both dialects', async () => {
  await ada.post('/bots', SCOUT, KEY);
  expect(await ada.refusal('POST', '/bots', { ...SCOUT, name: 'Other' }, KEY)).toBe(
    '409 idempotency_conflict',
  );
  await echo.post('/bot/messages', { conversation_id: channel, content: 'one' }, KEY);
  expect(await echo.refusal('POST', '/bot/messages', { conversation_id: channel, content: 'two' }, KEY)).toBe(
    '409 idempotency_conflict',
  );
});

test('a key belongs to the caller and the route, and outlives a credential', async () => {
  const { id } = await ada.post('/bots', SCOUT, KEY);
  expect((await (await ada.withKey('write')).post('/bots', SCOUT, KEY)).id).toBe(id);
  expect((await (await ada.addPerson('Bob')).post('/bots', SCOUT, KEY)).id).not.toBe(id);
  expect(await ada.post('/machines', { name: 'Laptop' }, KEY)).toMatchObject({ name: 'Laptop' });

  const message = { conversation_id: channel, content: 'once' };
  const sent = await echo.post('/bot/messages', message, KEY);
  const renewed = new Bot(ada.server, echo.id, (await ada.post(`/bots/${echo.id}/token`)).token);
  expect(await renewed.post('/bot/messages', message, KEY)).toEqual(sent);
});

test('a refusal does not use the key up', async () => {
  const message = { conversation_id: await ada.createChannel('news'), content: 'Hello' };
  expect(await echo.status('POST', '/bot/messages', message, KEY)).toBe(403);
  await echo.join(message.conversation_id);
  const { status, headers } = await echo.request('POST', '/bot/messages', message, KEY);
  expect([status, headers.get('idempotent-replayed')]).toEqual([200, null]);

  expect(await ada.status('POST', '/bots', { from: 'template', templateId: 'unheard-of' }, KEY)).toBe(400);
  expect(await ada.status('POST', '/bots', SCOUT, KEY)).toBe(201);
});

test('a key is 1 to 128 plain characters', async () => {
  const create = (key: string) => ada.refusal('POST', '/bots', SCOUT, { 'idempotency-key': key });
  for (const key of ['', 'two words', 'é', 'k'.repeat(129)])
    expect(await create(key)).toBe('400 invalid_request Idempotency-Key');
  expect(await ada.status('POST', '/bots', SCOUT, { 'idempotency-key': 'k'.repeat(128) })).toBe(201);
});

test('a route that mints a secret ignores the key', async () => {
  const mint = async () => [
    (await ada.post('/api-keys', { name: 'Script', scope: 'read' }, KEY)).key,
    (await ada.post(`/bots/${echo.id}/token`, {}, KEY)).token,
    (await ada.post(`/bots/${echo.id}/webhook-secret`, {}, KEY)).secret,
    (await ada.post(`/users/${ada.id}/invite`, {}, KEY)).inviteUrl,
  ];
  expect(new Set([...(await mint()), ...(await mint())]).size).toBe(8);
});

test("a record keeps no copy of a message's text, which a delete would miss", async () => {
  const { id, text } = await ada.post(`/conversations/${channel}/messages`, { text: 'a slip' }, KEY);
  const records = await ada.server.sql(
    'SELECT result FROM idempotency_records WHERE strpos(result, $1) > 0',
    [id],
  );
  expect([text, records]).toEqual(['a slip', [{ result: expect.not.stringContaining('a slip') }]]);
});

test('a key is forgotten after a day', async () => {
  const age = (id: string, by: string) =>
    ada.server.sql(
      'UPDATE idempotency_records SET created_at = now() - $2::interval WHERE strpos(result, $1) > 0',
      [id, by],
    );
  const [bot, machine] = [
    await ada.post('/bots', SCOUT, KEY),
    await ada.post('/machines', { name: 'Laptop' }, KEY),
  ];
  await age(machine.id, '23 hours');
  await age(bot.id, '25 hours');

  await eventually(async () => (await ada.post('/bots', SCOUT, KEY)).id !== bot.id);
  expect(await ada.post('/machines', { name: 'Laptop' }, KEY)).toEqual(machine);
});
