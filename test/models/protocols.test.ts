import fc from 'fast-check';
import { Adapter, Target } from '../../src/agents/models/client/protocols/adapter';
import { anthropic } from '../../src/agents/models/client/protocols/anthropic';
import { openAiChat } from '../../src/agents/models/client/protocols/openai-chat';
import { openAiResponses } from '../../src/agents/models/client/protocols/openai-responses';
import { portableTool } from '../../src/agents/models/client/protocols/tool-schema';
import { providerFailure } from '../../src/agents/models/client/provider-errors';
import { RequestBody } from '../../src/agents/models/client/wire';
import { PromptMessage, Reply } from '../../src/agents/models/prompt';

const TARGET: Target = {
  providerId: 'p',
  model: 'm',
  baseUrl: 'https://models.example/v1',
  limitField: 'max_tokens',
};
const ADAPTERS = [openAiChat, openAiResponses, anthropic];
const BIG = '{"id":9007199254740993}';
const HI: PromptMessage = { role: 'user', text: 'Hi', images: [] };

function read(adapter: Adapter, frames: (object | string)[]) {
  const pieces: string[] = [];
  const reader = adapter.reader(TARGET, (added) => pieces.push(added));
  for (const frame of frames) {
    reader.read(typeof frame === 'string' ? frame : JSON.stringify(frame));
    void reader.flush(new AbortController().signal);
  }
  return { ...reader.reply(), pieces, usage: reader.usage };
}

const readChat = (...deltas: object[]) =>
  read(openAiChat, [...deltas.map((delta) => ({ choices: [{ delta }] })), '[DONE]']);

function write(adapter: Adapter, messages: PromptMessage[], changes: Partial<Target> = {}) {
  const [body, target] = [new RequestBody(), { ...TARGET, ...changes }];
  body.write(adapter.write({ system: 'Be brief.', messages, tools: [] }, target, body));
  const { length, chunks } = body.send(adapter.lastFields(target, 100));
  const bytes = Buffer.concat([...chunks]);
  expect(bytes).toHaveLength(length);
  return { json: String(bytes), ...JSON.parse(String(bytes)) };
}

const withResults = ({ text, calls, state }: Pick<Reply, 'text' | 'calls' | 'state'>): PromptMessage[] => [
  HI,
  { role: 'assistant', text, calls, state },
  ...calls.map(({ id, name }) => ({
    role: 'tool' as const,
    callId: id,
    toolName: name,
    text: '',
    isError: false,
  })),
];

const piece = (
  index: number | undefined,
  id: string | undefined,
  name: string | undefined,
  text?: unknown,
) => ({
  tool_calls: [{ index, id, function: { name, arguments: text } }],
});

describe('text', () => {
  const cuts = fc.array(fc.nat(40));
  const cutAt = (text: string, places: number[]) =>
    [0, ...places.sort((a, b) => a - b)].map((from, at) => ({ content: text.slice(from, places[at]) }));

  test.each([
    ['<think>Add them.</think>\n\n4', '4'],
    ['\n<thinking>a < b</thinking>4 <b>', '4 <b>'],
    ['<think></think><think>Again.</think> 4', '4'],
    ['[THINK]Add.[/THINK]4', '4'],
    ['Add them.\n</think>\n\n4', '4'],
    ['Add them.</think>4', '4'],
    ['</think>4', '4'],
    ['<think>It never ends', ''],
    ['<thin ice> and 1 <', undefined],
    ['Write `</think>` to end it.', undefined],
    ['The </think> tag ends it.', undefined],
    ['So: <think>a</think> b', undefined],
    ['```\n</think>\n```', undefined],
    ['    indented', undefined],
  ])('%j is answered as %j, wherever it is cut', (content, answer = content) => {
    const isHeldBack = answer === content || /^\s*[<[]/.test(content);
    const check = fc.property(cuts, (places) => {
      const { text, pieces } = readChat(...cutAt(content, places));
      expect(text).toBe(answer);
      expect(isHeldBack ? pieces.join('') : pieces.join('').slice(-answer.length)).toBe(answer);
    });
    fc.assert(check, { seed: 7 });
  });

  test('each piece can be stored, also when a character is cut in half', () => {
    const { text, pieces } = readChat(
      ...'a😀\0\ud800b'.split('').map((content) => ({ content, reasoning: 'Hmm' })),
    );
    expect([text, pieces.join(''), pieces.every((one) => one.isWellFormed())]).toEqual([
      'a😀\ufffdb',
      text,
      true,
    ]);
  });
});

describe('tool calls in chat completions', () => {
  const [X, Y] = ['{"x":1}', '{"y":2}'];
  const _ = undefined;

  test.each<[string, object[], string[]]>([
    [
      'interleaved',
      [piece(0, 'a', 'f', '{"x"'), piece(1, 'b', 'g', Y), piece(0, _, _, ':1}')],
      [`f${X}`, `g${Y}`],
    ],
    [
      'at one index',
      [piece(0, 'a1', 'f', X), piece(0, 'b2', 'f', ''), piece(0, _, _, Y)],
      [`f${X}`, `f${Y}`],
    ],
    [
      'interleaved at one index',
      [piece(0, 'a', 'f', '{"x"'), piece(0, 'b', 'f', Y), piece(0, 'a', _, ':1}')],
      [`f${X}`, `f${Y}`],
    ],
    [
      'with no index or id',
      [piece(_, _, 'f', X), piece(_, '', 'f', Y), piece(_, _, 'g')],
      [`f${X}`, `f${Y}`, 'g{}'],
    ],
    ['with one id at two indexes', [piece(0, 'a', 'f', X), piece(1, 'a', 'f', X)], [`f${X}`, `f${X}`]],
    ['with one id at one index', [piece(0, 'a', 'f', X), piece(0, 'a', 'f', Y)], [`f${X}`, `f${Y}`]],
    [
      'whose id changes',
      [piece(0, 'a', 'f', ''), piece(0, 'b', _, '{"x"'), piece(0, 'c', '', ':1}')],
      [`f${X}`],
    ],
    [
      'whose id changes and whose name repeats',
      [
        piece(0, 'a', 'f', ''),
        piece(0, 'b', 'f', '{"x":'),
        piece(0, 'c', 'f', Y),
        piece(0, 'd', 'f', '}'),
        piece(0, 'e', 'f', ''),
      ],
      [`f{"x":${Y}}`],
    ],
    ['whose id comes late', [piece(0, _, 'f', '{"x"'), piece(0, 'a', _, ':1}')], [`f${X}`]],
    [
      'whose index counts the pieces',
      [piece(0, 'a', 'f', ''), piece(1, _, _, '{"x"'), piece(2, '', _, ':1}')],
      [`f${X}`],
    ],
    ['whose name comes in pieces', [piece(0, 'a', 'get_'), piece(0, _, 'time', X)], [`get_time${X}`]],
    [
      'sent whole once more',
      [piece(0, 'a', 'f', '{"x"'), piece(0, _, _, ':1}'), piece(0, 'a', 'f', X)],
      [`f${X}`],
    ],
    [
      'sent again as they grow',
      [piece(0, 'a', 'f', '{"x"'), piece(0, _, _, '{"x":'), piece(0, _, _, X)],
      [`f${X}`],
    ],
    [
      'that nest an object like themselves',
      [piece(0, 'a', 'f', '{"x":'), piece(0, _, _, X), piece(0, _, _, '}')],
      [`f{"x":${X}}`],
    ],
    [
      'with an empty object before or after',
      [piece(0, 'a', 'f', '{}'), piece(0, _, _, X), piece(0, _, _, '{}')],
      [`f${X}`],
    ],
    [
      'with no arguments',
      [piece(0, 'a', 'f', null), piece(1, 'b', 'f', 'null'), piece(2, 'c', 'f', ' ')],
      ['f{}', 'f{}', 'f{}'],
    ],
    ['in a string once more', [piece(0, 'a', 'f', JSON.stringify(BIG))], [`f${BIG}`]],
    ['beside an empty one', [piece(0, 'a', 'f', X), piece(1, '', '', '')], [`f${X}`]],
  ])('calls %s are each made once', (_name, deltas, expected) => {
    const { calls } = readChat(...deltas);
    expect(calls.map((call) => call.name + call.arguments)).toEqual(expected);
    expect(new Set(calls.map(({ id }) => id).filter(Boolean)).size).toBe(expected.length);
  });

  test('any arguments come out whole, wherever a server that keeps to the protocol cuts them', () => {
    const objects = fc.dictionary(
      fc.constantFrom('a', 'b'),
      fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ a: { a: {} } })),
    );
    const check = fc.property(objects, fc.array(fc.nat(30)), (value, places) => {
      const json = JSON.stringify(value);
      const parts = [0, ...places.sort((a, b) => a - b)].map((from, at) =>
        piece(0, _, _, json.slice(from, places[at])),
      );
      expect(readChat(piece(0, 'a', 'f', ''), ...parts).calls).toEqual([
        { id: 'a', name: 'f', arguments: json },
      ]);
    });
    fc.assert(check, { seed: 11, numRuns: 2000 });
  });

  test('a cut reply has no calls, and a filtered one is a failure', () => {
    const ending = (reason: string) => [
      { choices: [{ delta: piece(0, 'a', 'f', X), finish_reason: reason }] },
    ];
    expect(read(openAiChat, ending('length'))).toMatchObject({ isCut: true, calls: [] });
    expect(() => read(openAiChat, ending('content_filter'))).toThrow('filtered the answer');
  });
});

test.each<[Adapter, string]>([
  [openAiChat, `{"choices":[{"message":{"tool_calls":[{"function":{"name":"f","arguments": ${BIG}}}]}}]}`],
  [
    openAiResponses,
    `{"object":"response","output":[{"type":"function_call","name":"f","arguments":${BIG}}]}`,
  ],
  [anthropic, `{"type":"message","content":[{"type":"tool_use","name":"f","input":${BIG}}]}`],
])('arguments that come as an object keep their digits, there and back (%#)', (adapter, whole) => {
  const reply = read(adapter, [whole]);
  expect(reply.calls).toMatchObject([{ arguments: BIG }]);
  for (const next of ADAPTERS) expect(write(next, withResults(reply)).json).toContain(':9007199254740993}');
});

describe('reasoning', () => {
  const call = piece(0, 'functions.f:0', 'f', '{}');
  const detail = (more: object) => ({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...more }] });
  const signed = { google: { thought_signature: 'SECRET' } };

  test.each<[object[], object]>([
    [[{ reasoning_content: 'SEC' }, { reasoning_content: 'RET' }, call], { reasoning_content: 'SECRET' }],
    [[{ reasoning: 'SECRET' }, call], { reasoning: 'SECRET' }],
    [
      [detail({ text: 'SEC', signature: '' }), detail({ text: 'RET' }), detail({ signature: 's' }), call],
      detail({ text: 'SECRET', signature: 's' }),
    ],
    [[{ content: '<think>SECRET</think>' }, call], { content: '<think>SECRET</think>' }],
    [
      [{ content: [{ type: 'thinking', thinking: [{ text: 'SECRET' }] }] }, call],
      { content: [{ thinking: [{ text: 'SECRET' }] }] },
    ],
    [
      [{ tool_calls: [{ ...call.tool_calls[0], extra_content: signed }] }],
      { tool_calls: [{ extra_content: signed }] },
    ],
  ])('goes back where it came, to that model alone (%#)', (deltas, expected) => {
    const reply = readChat(...deltas);
    const prompt = withResults(reply);
    expect(reply.text).toBe('');
    expect(write(openAiChat, prompt).messages.slice(2)).toMatchObject([
      expected,
      { tool_call_id: 'functions.f:0' },
    ]);
    const others = [
      write(openAiChat, prompt, { model: 'n' }),
      write(openAiChat, prompt, { providerId: 'q' }),
      write(anthropic, prompt),
      write(openAiResponses, prompt),
    ];
    for (const { json } of others) expect(json).not.toMatch(/SECRET|functions\.f/);
  });

  test("Anthropic's signed and redacted blocks keep their places, and its cache is counted", () => {
    const block = (index: number, content_block: object, ...deltas: object[]) => [
      { type: 'content_block_start', index, content_block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    ];
    const usage = {
      input_tokens: 5,
      cache_read_input_tokens: 70,
      cache_creation_input_tokens: 25,
      output_tokens: 1,
    };
    const reply = read(anthropic, [
      { type: 'message_start', message: { usage } },
      ...block(
        0,
        { type: 'thinking', thinking: '' },
        { type: 'thinking_delta', thinking: 'Hmm' },
        { type: 'signature_delta', signature: 's' },
      ),
      ...block(1, { type: 'text', text: '' }, { type: 'text_delta', text: 'Looking.' }),
      ...block(2, { type: 'redacted_thinking', data: 'd' }),
      ...block(
        3,
        { type: 'tool_use', id: 't', name: 'f', input: {} },
        { type: 'input_json_delta', partial_json: '{"x":1}' },
      ),
      {
        type: 'message_delta',
        delta: { stop_reason: 'tool_use' },
        usage: { input_tokens: 0, output_tokens: 9 },
      },
    ]);
    expect(reply.usage).toEqual({
      inputTokens: 100,
      cachedTokens: 70,
      cacheWriteTokens: 25,
      outputTokens: 9,
    });
    const { system, messages } = write(anthropic, [...withResults(reply), { ...HI, isCachePoint: true }]);
    expect(messages[1].content).toEqual([
      { type: 'thinking', thinking: 'Hmm', signature: 's' },
      { type: 'text', text: 'Looking.' },
      { type: 'redacted_thinking', data: 'd' },
      { type: 'tool_use', id: 't', name: 'f', input: { x: 1 } },
    ]);
    const point = { cache_control: { type: 'ephemeral' } };
    expect([system, messages[2].content]).toMatchObject([
      [point],
      [{ tool_use_id: 't' }, { text: 'Hi', ...point }],
    ]);
  });

  test('an encrypted item of Responses goes back with the ids that follow it, and a bare id does not', () => {
    const replyWith = (reasoning: object) => {
      const output = [
        { type: 'reasoning', id: 'rs_1', summary: [], ...reasoning },
        { type: 'function_call', id: 'fc_1', call_id: 'c', name: 'f', arguments: '{}' },
      ];
      const done = output.map((item, at) => ({ type: 'response.output_item.done', output_index: at, item }));
      return read(openAiResponses, [...done, { type: 'response.completed', response: { output } }]);
    };
    expect(write(openAiResponses, withResults(replyWith({ encrypted_content: 'e' })))).toMatchObject({
      store: false,
      include: ['reasoning.encrypted_content'],
      input: [{}, { id: 'rs_1', encrypted_content: 'e' }, { id: 'fc_1', call_id: 'c' }, { call_id: 'c' }],
    });
    expect(write(openAiResponses, withResults(replyWith({}))).json).not.toMatch(/rs_1|fc_1/);
    expect(write(openAiResponses, [HI], { model: 'gpt-4o' }).include).toBeUndefined();
  });
});

describe('a request', () => {
  const foreign = withResults({
    text: ' ',
    calls: [{ id: `call_${'x'.repeat(80)}|1`, name: 'a b', arguments: '{"x' }],
  });

  test.each(ADAPTERS)('to $path has no empty text, odd id, odd name or broken arguments', (adapter) => {
    const { json } = write(adapter, [
      ...foreign,
      { role: 'assistant', text: '', calls: [] },
      { ...HI, text: '\n' },
    ]);
    expect(json).not.toMatch(/":"( |\\n)?"|xxx|a b/);
    expect(json).toMatch(/"arguments":"{}"|"input":{}/);
    const ids = [...json.matchAll(/id":"(\w+)"/g)].map(([, id]) => id);
    expect(ids).toEqual([ids[0], ids[0]]);
  });

  test.each(ADAPTERS)('to $path holds each image whole', (adapter) => {
    const images = [100_001, 2].map((size) => ({
      mediaType: 'image/png',
      bytes: Buffer.alloc(size, 'abcdefg'),
    }));
    const { json } = write(adapter, [{ role: 'user', text: '', images }]);
    for (const { bytes } of images) expect(json.includes(`${bytes.toString('base64')}"`)).toBe(true);
  });

  test('suits the providers that have rules of their own', () => {
    const prompt = [...withResults({ text: '', calls: [{ id: 'a1', name: 'f', arguments: '{}' }] }), HI];
    const to = (baseUrl: string, model = 'm') => write(openAiChat, prompt, { baseUrl, model });
    const mistral = to('https://api.mistral.ai/v1');
    expect(mistral.stream_options).toBeUndefined();
    expect(mistral.messages.slice(3)).toMatchObject([
      { tool_call_id: expect.stringMatching(/^\w{9}$/) },
      { role: 'assistant' },
      { role: 'user' },
    ]);
    expect(to('https://api.deepseek.com').messages[2].reasoning_content).toBe(' ');
    expect(to('https://generativelanguage.googleapis.com/v1beta/openai').json).toContain('thought_signature');
    expect(to('https://openrouter.ai/api/v1', 'anthropic/claude-x').json).toContain('cache_control');
    expect(to(TARGET.baseUrl).json).not.toMatch(/reasoning|signature|cache_control/);
  });

  test.each<[object, object]>([
    [{}, {}],
    [{ $schema: 'x', type: 'object', properties: null, required: null }, {}],
    [{ required: ['a'] }, { required: ['a'], properties: { a: {} } }],
    [
      { properties: { a: { type: ['array', 'null'] }, b: true } },
      { properties: { a: { type: ['array', 'null'], items: {} }, b: {} } },
    ],
    [{ properties: { a: { enum: ['x'] } } }, { properties: { a: { type: 'string', enum: ['x'] } } }],
    [
      { properties: { a: { type: 'object' } } },
      { properties: { a: { type: 'object', properties: {}, additionalProperties: true } } },
    ],
    [
      { oneOf: [{ properties: { a: {} }, required: ['a'] }, { properties: { b: {} } }] },
      { properties: { a: {}, b: {} } },
    ],
  ])('spells out the schema %j', (inputSchema, expected) => {
    expect(portableTool({ name: 'f', description: '', inputSchema: { ...inputSchema } })).toEqual({
      name: 'f',
      description: 'f',
      schema: { type: 'object', properties: {}, ...expected },
    });
  });
});

test.each<[object, object]>([
  [
    { code: '400', message: 'Roles must alternate' },
    { kind: 'lasting', status: 400 },
  ],
  [{ code: 498, message: 'Capacity exceeded' }, { kind: 'passing' }],
  [
    { code: 400, message: 'API key not valid.' },
    { kind: 'lasting', status: 401 },
  ],
  [{ code: 'rate_limit_exceeded', message: 'Please try again in 11.5s.' }, { retryAfterSeconds: 11.5 }],
  [{ code: 429, message: 'Please try again in 250ms.' }, { retryAfterSeconds: 0.25 }],
  [{ code: 429, message: 'Please try again in 1h2m3s.' }, { retryAfterSeconds: 3723 }],
  [{ code: 429, message: 'Please retry after 6 seconds.' }, { retryAfterSeconds: 6 }],
])('the error %j is %j', (error, failure) => expect(providerFailure({ error }, [])).toMatchObject(failure));

test("cached input is read under Anthropic's name too", () => {
  const usage = { prompt_tokens: 10, completion_tokens: 2, cache_read_input_tokens: 8 };
  expect(read(openAiChat, [{ usage }, '[DONE]']).usage).toMatchObject({ inputTokens: 10, cachedTokens: 8 });
});
