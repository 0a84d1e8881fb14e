import * as sdk2 from '@modelcontextprotocol/client';
import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Bot, idsOf, newAdmin, Person } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { bearer, Client, HeaderMap } from '../support/client';
import { startServer } from '../support/server';
import { eventually, times } from '../support/wait';

const CHAT_TOOLS = ['list_conversations', 'read_messages', 'search_messages', 'send_message'];
const PING = { jsonrpc: '2.0', id: 1, method: 'ping' };

let ada: Person, ben: Person, bot: Bot, team: string;

/** The official client, in version 1. `call` gives a tool's answer, or the text of its refusal. */
async function connect({ server, headers }: Client) {
  const client = new McpClient({ name: 'test', version: '1' });
  const url = new URL(`${server.url}/mcp`);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  atEnd(() => client.close());
  const call = async (name: string, input: Record<string, unknown> = {}) => {
    const { content, isError }: any = await client.callTool({ name, arguments: input });
    return isError ? content[0].text : JSON.parse(content[0].text);
  };
  return { call, tools: async () => (await client.listTools()).tools };
}

const post = (headers: HeaderMap, body: unknown = PING, server = ada.server) =>
  fetch(`${server.url}/mcp`, {
    method: 'POST',
    headers: {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      ...headers,
    },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });

const textsOf = ({ messages }: any) => messages.map(({ text }: any) => text);

beforeAll(async () => {
  ada = await newAdmin();
  ben = await ada.addPerson('Ben');
  bot = await ada.createBot('Deployer');
  team = await ada.createChannel('team', [ben, bot]);
});

test('a person lists, sends, reads and searches, and what they send is marked', async () => {
  const dm = await ben.openDm(ada);
  const { call, tools } = await connect(ben);
  const listed = await tools();
  expect(listed.map(({ name }) => name)).toEqual(CHAT_TOOLS);
  expect(listed.map(({ annotations }) => annotations?.readOnlyHint)).toEqual([true, true, true, false]);
  expect(listed[1].inputSchema.required).toEqual(['conversation_id']);
  expect((await call('list_conversations')).conversations).toMatchObject([
    { id: team, type: 'channel', name: 'team' },
    { id: dm, type: 'dm', name: 'Ada' },
  ]);

  const root = await ada.say(dm, 'Is the report ready?');
  const sent = await call('send_message', { conversation_id: dm, text: 'Отчёт готов', thread_id: root.id });
  await ada.say(dm, 'Thanks');
  expect(await ada.get(`/messages/${sent.message_id}`)).toMatchObject({
    via: 'mcp',
    author: { id: ben.id },
    parentMessageId: root.id,
  });

  const first = await call('read_messages', { conversation_id: dm, limit: 2, thread_id: null });
  expect(textsOf(first)).toEqual(['Thanks', 'Отчёт готов']);
  expect(await call('read_messages', { conversation_id: dm, cursor: first.next_cursor })).toEqual({
    messages: [
      expect.objectContaining({
        id: root.id,
        reply_count: 1,
        author: expect.objectContaining({ name: 'Ada' }),
      }),
    ],
  });
  const thread = await call('read_messages', { conversation_id: dm, thread_id: root.id });
  expect(idsOf(thread.messages)).toEqual([sent.message_id, root.id]);
  const search = async () => idsOf((await call('search_messages', { query: 'reports' })).messages);
  await eventually(async () => (await search()).length > 0);
  expect(await search()).toEqual([root.id]);
});

test('a bot sends, asks for approval and waits for a person, and has no tool to decide', async () => {
  const { call, tools } = await connect(bot);
  expect((await tools()).map(({ name }) => name)).toEqual([...CHAT_TOOLS, 'ask_approval', 'get_approval']);
  const sent = await call('send_message', { conversation_id: team, text: 'Ready to deploy' });
  expect((await ada.get(`/messages/${sent.message_id}`)).author).toMatchObject({ id: bot.id, type: 'bot' });

  const asked = await call('ask_approval', {
    conversation_id: team,
    title: 'Deploy?',
    approver_ids: [ben.id],
  });
  expect(await call('get_approval', { approval_id: asked.id })).toMatchObject({ status: 'pending' });
  const waiting = call('get_approval', { approval_id: asked.id, wait: 30 });
  await ben.post(`/approvals/${asked.id}/decision`, { decision: 'approve' });
  expect(await waiting).toMatchObject({ status: 'approved', decided_by: ben.id });

  const other = await connect(await ada.createBot('Other'));
  expect(await other.call('get_approval', { approval_id: asked.id })).toBe('not_found: No such approval.');
  const person = await connect(ben);
  await expect(person.call('ask_approval', { conversation_id: team, title: 'Hm?' })).rejects.toThrow(
    'No such tool',
  );
});

test('a client of the newest revision is served in it, and is given no stream to hold', async () => {
  const client = new sdk2.Client({ name: 'test', version: '2' }, { versionNegotiation: { mode: 'auto' } });
  const options = { requestInit: { headers: ben.headers } };
  await client.connect(new sdk2.StreamableHTTPClientTransport(new URL(`${ben.server.url}/mcp`), options));
  atEnd(() => client.close());

  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(CHAT_TOOLS);
  await client.callTool({ name: 'send_message', arguments: { conversation_id: team, text: 'From 2026' } });
  expect(await ada.messages(team)).toContainEqual(expect.objectContaining({ text: 'From 2026', via: 'mcp' }));
  await expect(client.callTool({ name: 'missing' })).rejects.toThrow('No such tool');
  await expect(client.listen({ toolsListChanged: true })).rejects.toThrow(/limit/i);
});

test.each(['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25'])(
  'a client of %s is greeted in its own revision',
  async (protocolVersion) => {
    const params = { protocolVersion, capabilities: {}, clientInfo: { name: 'old', version: '1' } };
    const greeting = await post(ben.headers, { ...PING, method: 'initialize', params });
    expect(await greeting.json()).toMatchObject({ result: { protocolVersion } });
  },
);

test('a read key reads, and cannot send', async () => {
  await ada.say(team, 'For all to read');
  const { call } = await connect(await ben.withKey('read'));
  expect(await call('send_message', { conversation_id: team, text: 'Sneaked in' })).toBe(
    'forbidden: This needs the write scope, and the credential has read.',
  );
  expect(textsOf(await call('read_messages', { conversation_id: team, limit: 1 }))).toEqual([
    'For all to read',
  ]);
});

test('no tool reaches a conversation that its caller is not in', async () => {
  const cleo = await ada.addPerson('Cleo');
  const stranger = await newAdmin();
  const left = await ada.createChannel('left', [cleo, bot], 'private');
  const asked = await bot.post('/bot/approvals', { conversation_id: left, title: 'Zebra?' });
  for (const { id } of [bot, ada]) await ada.delete(`/conversations/${left}/members/${id}`);
  const places: [Person, string][] = [
    [cleo, left],
    [cleo, await cleo.createChannel('open')],
    [cleo, await cleo.createChannel('closed', [], 'private')],
    [cleo, await cleo.openDm(ben)],
    [stranger, await stranger.createChannel('elsewhere')],
  ];
  for (const [member, id] of places) {
    await member.say(id, 'zebra');
    await eventually(async () => (await member.get(`/search/messages?q=zebra&conversationId=${id}`)).data[0]);
  }

  for (const caller of [ada, bot]) {
    const { call } = await connect(caller);
    const listed = idsOf((await call('list_conversations')).conversations);
    expect(await call('search_messages', { query: 'zebra' })).toEqual({ messages: [] });
    const tools = [...CHAT_TOOLS.slice(1), ...(caller === bot ? ['ask_approval'] : [])];
    for (const [member, id] of places) {
      expect(listed).not.toContain(id);
      const input = { conversation_id: id, query: 'zebra', text: 'Hello', title: 'Hello' };
      for (const tool of tools) expect(await call(tool, input)).toMatch(/^(forbidden|not_found): /);
      const [newest] = await member.messages(id);
      expect(newest.text).toBe('zebra');
      expect(await call('read_messages', { conversation_id: team, thread_id: newest.id })).toEqual({
        messages: [],
      });
    }
    if (caller === bot)
      expect(await call('get_approval', { approval_id: asked.approval.id })).toMatch(/^forbidden/);
  }
});

test.each([
  [{ text: ' \n' }, 'text must not be blank.'],
  [{ text: 'a\0' }, 'text must not contain a NUL character.'],
  [{ text: 'Hello', conversation_id: 'team' }, 'conversation_id must be a UUID.'],
  [{}, 'text is required.'],
])('the arguments %j go back to the model with the cause', async (input, cause) => {
  const { call } = await connect(ben);
  expect(await call('send_message', { conversation_id: team, ...input })).toBe(`invalid_request: ${cause}`);
});

test('it takes one message by POST, with a bearer credential, and not from a page of another site', async () => {
  const answer = await post(ben.headers);
  expect(await answer.json()).toEqual({ jsonrpc: '2.0', id: 1, result: {} });
  expect(answer.headers.has('mcp-session-id')).toBe(false);

  const status = async (headers: HeaderMap, body?: unknown) => (await post(headers, body)).status;
  expect(await status({ ...ben.headers, origin: ada.server.url })).toBe(200);
  expect(await status({ ...ben.headers, origin: 'https://elsewhere.example' })).toBe(403);
  for (const headers of [{}, (await ada.signedIn()).headers, bearer('byk_wrong'), bearer('fri_bot_wrong')])
    expect(await status(headers)).toBe(401);
  for (const body of ['{', {}]) expect(await status(ben.headers, body)).toBe(400);
  expect(await status(ben.headers, ' '.repeat(2 ** 20 + 1))).toBe(413);
  for (const method of ['GET', 'DELETE']) {
    const refusal = await fetch(`${ada.server.url}/mcp`, {
      method,
      headers: { ...ben.headers, accept: 'text/html' },
    });
    expect([refusal.status, refusal.headers.get('allow')]).toEqual([405, 'POST']);
  }
});

describe('a batch', () => {
  const calling = (id: number | string, name: string, input: object) => ({
    ...PING,
    id,
    method: 'tools/call',
    params: { name, arguments: input },
  });
  const NOTICE = { jsonrpc: '2.0', method: 'notifications/initialized' };

  test('is carried out in order, with a reply for each request and none for a notification', async () => {
    const channel = await ada.createChannel('batched', [ben]);
    const send = (text: string) => calling(text, 'send_message', { conversation_id: channel, text });
    const read = calling(1, 'read_messages', { conversation_id: channel, limit: 2 });
    const answer = await post(ben.headers, [
      send('One'),
      NOTICE,
      calling(2, 'missing', {}),
      send('Two'),
      read,
      PING,
    ]);
    expect(answer.headers.get('content-type')).toMatch(/^application\/json/);
    const replies: any = await answer.json();
    expect(replies.map(({ id, error }: any) => [id, error?.code])).toEqual([
      ['One', undefined],
      [2, -32602],
      ['Two', undefined],
      [1, undefined],
      [1, undefined],
    ]);
    expect(textsOf(JSON.parse(replies[3].result.content[0].text))).toEqual(['Two', 'One']);
    expect(await (await post(ben.headers, [PING])).json()).toEqual([{ jsonrpc: '2.0', id: 1, result: {} }]);
    expect((await post(ben.headers, [NOTICE])).status).toBe(202);
  });

  test('is refused whole if it is ill formed, too long, or of a revision that has none', async () => {
    const send = calling(2, 'send_message', { conversation_id: team, text: 'Never sent' });
    const greeting = { ...PING, method: 'initialize' };
    for (const batch of [[], [send, 7], [send, greeting], times(101, () => send)])
      expect((await post(ben.headers, batch)).status).toBe(400);
    const statusIn = async (revision: string, message: object) =>
      (await post({ ...ben.headers, 'mcp-protocol-version': revision }, [message])).status;
    expect([await statusIn('2025-03-26', PING), await statusIn('2025-06-18', send)]).toEqual([200, 400]);
    expect((await ada.messages(team)).map(({ text }) => text)).not.toContain('Never sent');
  });

  test('does no more once its bot is deleted', async () => {
    const waiter = await ada.createBot('Waiter');
    const dm = await ada.openDm(waiter);
    const { approval } = await waiter.post('/bot/approvals', { conversation_id: dm, title: 'Go?' });
    // The first reply brings the headers, while the second request waits.
    const answer = await post(waiter.headers, [
      PING,
      calling(2, 'get_approval', { approval_id: approval.id, wait: 20 }),
      calling(3, 'list_conversations', {}),
    ]);
    await ada.delete(`/bots/${waiter.id}`);
    expect(((await answer.json()) as any)[2]).toMatchObject({ id: 3, error: { code: -32000 } });
  });
});

test("calls count against the APIs' own allowances", async () => {
  const server = await startServer({
    RATE_LIMITS: 'on',
    RATE_LIMIT_API_KEY: '8',
    RATE_LIMIT_BOT_CONVERSATION: '1',
  });
  const owner = await newAdmin(server);
  const sender = await owner.createBot();
  const dm = await owner.openDm(sender);
  const { call } = await connect(sender);
  const sends = await Promise.all(
    times(10, () => call('send_message', { conversation_id: dm, text: 'Again' })),
  );
  expect(sends).toContainEqual(expect.stringMatching(/^rate_limited: .* in one conversation/));

  const reader = await owner.withKey('read');
  const answers = await Promise.all(times(9, () => post(reader.headers, PING, server)));
  expect(answers.filter(({ ok }) => !ok).map((answer) => answer.status)).toEqual([429]);
  expect(await reader.status('GET', '/conversations')).toBe(429);

  const batched = await post(
    (await owner.withKey('read')).headers,
    times(9, () => PING),
    server,
  );
  expect(((await batched.json()) as any[]).map(({ error }) => error?.message.split(':')[0])).toEqual([
    ...times(8, () => undefined),
    'rate_limited',
  ]);
});
