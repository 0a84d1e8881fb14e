import { once } from 'node:events';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { McpServer as OldServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { createMcpHandler, fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { newAdmin, Person } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { png } from '../support/files';
import { askHosted, HostedBot, hostedBot } from '../support/hosting';
import { PROTOCOLS, ScriptedModel, setModel, useModel } from '../support/models';
import { Received, Receiver } from '../support/receiver';
import { functionNameOf } from '../support/tool-server';

const SERVERS = '/admin/tool-servers';
const QUERY = { name: 'query', inputSchema: { type: 'object' } };

let ada: Person, bot: HostedBot, model: ScriptedModel;

/** A server with no library behind it, which sends each result exactly as it is written here. */
class RawServer {
  tools: unknown[] = [QUERY];
  /** Written in place of `tools`. */
  listing?: string;
  result = '{}';
  error = 'null';

  constructor(
    private readonly revision = '2025-06-18',
    private readonly isStream = false,
  ) {}

  respond = ({ event: { id, method }, response }: Received) => {
    if (id === undefined) return response.writeHead(202).end();
    const capabilities = { tools: {}, logging: null };
    const greeting =
      this.revision < '2026'
        ? {
            initialize: {
              protocolVersion: this.revision,
              // PHP writes an empty object as a list.
              capabilities: { tools: [], logging: null },
              serverInfo: { name: 'raw' },
            },
          }
        : {
            'server/discover': {
              resultType: 'complete',
              supportedVersions: [this.revision],
              capabilities,
              ttlMs: 0,
              cacheScope: 'private',
            },
          };
    const results: any = { ...greeting, ping: [], 'tools/list': { tools: this.tools, nextCursor: null } };
    const written: any = { 'tools/call': this.result, 'tools/list': this.listing };
    const result = written[method] ?? JSON.stringify(results[method]);
    if (!result) return response.writeHead(500).end('Unknown method');
    const message = `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"error":${method === 'tools/call' ? this.error : null},"result":${result}}`;
    response.setHeader('content-type', this.isStream ? 'text/event-stream' : 'application/json');
    return response.end(this.isStream ? `: hello\r\n\r\ndata: ${message}\r\n\r\n` : message);
  };
}

/** Adds a server, and gives the bot its tool `query`. */
async function addAt(url: string) {
  const { id } = await ada.post(SERVERS, { name: 'Warehouse', url });
  await ada.patch(`${SERVERS}/${id}`, { ceilings: { query: 'always_allow' } });
  await ada.put(`/bots/${bot.id}/tools`, {
    tools: [{ serverId: id, name: 'query', policy: 'always_allow' }],
  });
  return { id, name: functionNameOf(id, 'query') };
}

async function add(respond: (received: Received) => unknown) {
  const receiver = await Receiver.start(respond);
  return { receiver, ...(await addAt(receiver.url)) };
}

async function stepOf(name: string, input: object = {}) {
  model.next({ toolCalls: [{ name, input }] });
  return (await ada.list(`/agent-runs/${(await askHosted(ada, bot, 'Go')).id}/steps`))[0];
}

beforeEach(async () => {
  ada = await newAdmin();
  model = await useModel(ada);
  bot = await hostedBot(ada);
});

const text = (words: string) => `{"type":"text","text":${JSON.stringify(words)}}`;
const RESULTS = [
  [
    `{"content":[${text('1 row')}],"structuredContent":{"id":9007199254740993,"price":1.10,"note":null}}`,
    '1 row\n{"id":9007199254740993,"price":1.10,"note":null}',
  ],
  [
    `{"content":[${text('{ "id": 9007199254740993 }')}],"structuredContent":{"id":9007199254740993}}`,
    '{ "id": 9007199254740993 }',
  ],
  [
    `{"content":[${text('{"id":9007199254740992}')}],"structuredContent":{"id":9007199254740993}}`,
    '{"id":9007199254740992}\n{"id":9007199254740993}',
  ],
  [`{"content":[${text('Once')}],"structuredContent":{"content":"Once"}}`, 'Once'],
  [`{"content":[${text('NaN rows')}],"structuredContent":[NaN,-Infinity]}`, 'NaN rows\n["NaN","-Infinity"]'],
  ['{"toolResult":{"rows":1}}', '{"rows":1}'],
  ['null', '[The tool gave no text.]'],
  ['{"content":null,"structuredContent":[0,-18446744073709551615]}', '[0,-18446744073709551615]'],
  [
    '{"content":[{"type":"text","text":"Done","annotations":null,"_meta":null},null],"structuredContent":null,"isError":null,"_meta":null}',
    'Done',
  ],
  [
    '{"content":[{"type":"resource_link","name":"Log","uri":"file:///a.log","description":null,"size":null},{"type":"resource","resource":{"uri":"file:///b.txt","text":"Hello","blob":null}},{"type":"hologram"}]}',
    'Log: file:///a.log\nfile:///b.txt:\nHello\n[The tool also gave hologram data, which is left out.]',
  ],
];

test.each([
  ['2024-11-05', false],
  ['2025-11-25', true],
  ['2026-07-28', false],
])('what a server of %s sends reaches the model whole (as a stream: %s)', async (revision, isStream) => {
  const server = new RawServer(revision, isStream);
  const { name } = await add(server.respond);
  for (const [result, output] of RESULTS) {
    server.result = result;
    expect(await stepOf(name)).toMatchObject({ status: 'completed', output });
    expect(model.requests.at(-1)!.body.messages.at(-1).content).toContain(output);
  }
  for (const error of ['"No such table"', '{"code":"E1","message":"No such table","data":null}']) {
    server.error = error;
    expect(await stepOf(name)).toMatchObject({
      status: 'failed',
      output: expect.stringContaining('No such table'),
    });
  }
});

test('an integer past 2^53 in a schema reaches the model with its digits, and a call with it goes through', async () => {
  const server = new RawServer();
  server.listing =
    '{"tools":[{"name":"query","inputSchema":{"properties":{"shop":{"enum":[9007199254740993,7]}}}}]}';
  const { name, receiver } = await add(server.respond);
  model.next({ toolCalls: [{ name, json: '{"shop":9007199254740993}' }] });
  await askHosted(ada, bot, 'Go');
  expect(receiver.received.at(-1)!.raw.toString()).toContain('"arguments":{"shop":9007199254740993}');

  const provider = await Receiver.start(({ response }) => response.writeHead(401).end());
  for (const protocol of PROTOCOLS) {
    await setModel(ada, provider.url, {}, { name: protocol, protocols: [protocol] });
    await askHosted(ada, bot, 'Again');
    expect(provider.received.pop()!.raw.toString()).toContain(
      '{"enum":[9007199254740993,7],"type":"number"}',
    );
  }
});

test('a server that speaks only the newest revision gets the headers that it asks for', async () => {
  const properties = { region: { type: 'string', 'x-mcp-header': 'Region' } } as const;
  const handler = createMcpHandler(
    () => {
      const server = new McpServer({ name: 'new', version: '1' });
      const inputSchema = fromJsonSchema<{ region: string }>({ type: 'object', properties });
      server.registerTool('query', { inputSchema }, ({ region }) => ({
        content: [{ type: 'text', text: `In ${region}` }],
      }));
      return server;
    },
    { legacy: 'reject' },
  );
  const { name, receiver } = await add(async ({ headers, raw, response }) => {
    const reply = await handler.fetch(
      new Request('http://localhost/', { method: 'POST', headers: headers as any, body: raw }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });

  expect(await stepOf(name, { region: 'eu' })).toMatchObject({ status: 'completed', output: 'In eu' });
  expect(receiver.received.at(-1)!.headers).toMatchObject({ 'mcp-name': 'query', 'mcp-param-region': 'eu' });
});

test('a server with the first transport, HTTP with SSE, works, also after it has dropped its streams', async () => {
  const streams = new Map<string, SSEServerTransport>();
  let calls = 0;
  const http = createServer(async (request, response) => {
    const stream = streams.get(request.url!.split('=')[1]);
    if (request.method !== 'GET')
      return stream ? stream.handlePostMessage(request, response) : void response.writeHead(405).end();
    const transport = new SSEServerTransport('/messages', response);
    streams.set(transport.sessionId, transport);
    const server = new OldServer({ name: 'old', version: '1' });
    server.registerTool('query', {}, () => ({ content: [{ type: 'text', text: `Call ${++calls}` }] }));
    await server.connect(transport);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => http.close().closeAllConnections());
  const { name } = await addAt(`http://127.0.0.1:${(http.address() as AddressInfo).port}/sse`);

  expect(await stepOf(name)).toMatchObject({ status: 'completed', output: 'Call 1' });
  for (const stream of streams.values()) await stream.close();
  streams.clear();
  expect(await stepOf(name)).toMatchObject({ status: 'completed', output: 'Call 2' });

  const astray: Receiver = await Receiver.start(({ event, response }) =>
    event
      ? response.writeHead(404).end()
      : response.end(`event: endpoint\ndata: http://localhost:${astray.port}/\n\n`),
  );
  const { body } = await ada.request('POST', SERVERS, { name: 'Astray', url: astray.url });
  expect(body.error.message).toContain('another origin');
});

test.each(['2025-06-18', '2026-07-28'])('an odd tool in a list of %s costs only itself', async (revision) => {
  const server = new RawServer(revision);
  server.tools = [
    { name: 'query', description: null, inputSchema: {}, annotations: null, outputSchema: 5 },
    { name: 'bare' },
    { name: 'bare' },
    { name: 'php', inputSchema: { type: 'object', properties: [], required: null } },
    { name: 'twin', description: 'One' },
    { name: 'twin', description: 'Another' },
    { name: 'list', inputSchema: { type: 'array' } },
    { name: 'quoted', inputSchema: '{}' },
    { name: 'deep', inputSchema: JSON.parse(`${'{"not":'.repeat(200)}{}${'}'.repeat(200)}`) },
    { name: 'nul\0' },
    null,
  ];
  const { id, name } = await add(server.respond);
  const [{ tools, unusableTools }] = await ada.list(SERVERS);

  expect(tools.map(({ name, description, inputSchema }: any) => [name, description, inputSchema])).toEqual([
    ['bare', '', { type: 'object' }],
    ['php', '', { type: 'object', properties: {} }],
    ['query', '', { type: 'object' }],
  ]);
  expect(unusableTools.map(({ name, cause }: any) => `${name}: ${cause}`)).toEqual([
    ': Its name must have 1 to 128 printable characters.',
    'deep: Its inputSchema is too large, or nested too deeply.',
    'list: Its inputSchema must be the JSON Schema of an object.',
    'nul: Its name must have 1 to 128 printable characters.',
    'quoted: Its inputSchema must be the JSON Schema of an object.',
    'twin: The server lists different tools under this name.',
  ]);
  expect(await stepOf(name)).toMatchObject({ status: 'completed' });
  const grant = { serverId: id, name: 'twin', policy: 'ask_every_time' };
  expect(await ada.refusal('PATCH', `/bots/${bot.id}/tools`, grant)).toBe('400 invalid_request name');
});

describe('files in a result', () => {
  const CHART = png(640, 480);
  const image = { type: 'image', data: CHART.toString('base64'), mimeType: 'image/jpeg', annotations: null };
  const imagesSent = () => JSON.stringify(model.requests.at(-1)!.body).match(/data:image[^"]*/g) ?? [];

  async function answerWith(result: object, readsImages = true) {
    model = await useModel(ada, { readsImages });
    const server = new RawServer();
    const { name } = await add(server.respond);
    server.result = JSON.stringify(result);
    model.next({ toolCalls: [{ name }] });
    return askHosted(ada, bot, 'Draw it');
  }

  test('an image goes to the model and onto the answer, and is erased with its call', async () => {
    const blob = Buffer.from(`a,b\n${'1,2\n'.repeat(100_000)}`).toString('base64');
    const table = {
      type: 'resource',
      resource: { uri: 'file:///tmp/%D0%B8%D1%82%D0%BE%D0%B3.csv?v=1', mimeType: 'text/csv', blob },
    };
    const run = await answerWith({
      content: [image, table],
      structuredContent: { rows: 2, chart: image.data },
    });

    expect(imagesSent()).toEqual([`data:image/png;base64,${image.data}`]);
    const [step] = await ada.list(`/agent-runs/${run.id}/steps`);
    expect(step.output).toMatch(/"query.png".*\n.*"итог.csv".*\n{"rows":2,"chart":"\[the file]"}$/);
    expect(run.message.attachments).toMatchObject([
      { fileName: 'query.png', mimeType: 'image/png', width: 640 },
      { fileName: 'итог.csv', mimeType: 'text/csv' },
    ]);
    const path = `/files/${run.message.attachments[0].id}/download-url`;
    expect(Buffer.from(await (await fetch((await ada.get(path)).url)).arrayBuffer())).toEqual(CHART);

    await ada.delete(`/messages/${run.triggerMessageId}`);
    expect(await ada.get(`/messages/${run.messageId}`)).toMatchObject({
      text: run.message.text,
      attachments: [],
    });
    expect(await ada.status('GET', path)).toBe(404);
  });

  test('a model that reads no images is told of them, and the answer still has them', async () => {
    const run = await answerWith({ content: [image] }, false);
    expect(imagesSent()).toEqual([]);
    expect(model.requests.at(-1)!.body.messages.at(-1).content).toContain('"query.png" is left out');
    expect(run.message.attachments).toHaveLength(1);
  });

  test('too many images cost only those that are too many', async () => {
    const run = await answerWith({ content: Array(12).fill(image) });
    expect(imagesSent()).toHaveLength(4);
    expect(run.message.attachments).toHaveLength(10);
    expect(await ada.list(`/agent-runs/${run.id}/steps`)).toMatchObject([
      { status: 'completed', output: expect.stringContaining('2 more files are left out') },
    ]);
  });
});
