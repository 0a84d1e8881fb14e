import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { Bot, newAdmin, Person } from '../support/cast';

let ada: Person, echo: Bot, channel: string;

const send = (fields: object) =>
  echo.request('POST', '/bot/messages', { conversation_id: channel, content: 'Hi', ...fields });

beforeAll(async () => {
  ada = await newAdmin();
  echo = await ada.createBot();
  channel = await ada.createChannel('team', [echo]);
});

describe('bodies', () => {
  const json = '{"name":"Ноутбук"}';

  test.each<[string, string | Buffer, Record<string, string>]>([
    ['labelled as a form, as by curl -d', json, { 'content-type': 'application/x-www-form-urlencoded' }],
    ['labelled as text', json, { 'content-type': 'text/plain; charset=ISO-8859-1' }],
    ['saved with a byte order mark and CRLF', '\uFEFF{\r\n\t"name": "Ноутбук"\r\n}\r\n', {}],
    ['escaped to ASCII', '{"name":"\\u041d\\u043e\\u0443\\u0442\\u0431\\u0443\\u043a"}', {}],
    ['compressed', gzipSync(json), { 'content-encoding': 'gzip' }],
  ])('JSON is read when it is %s', async (_form, body, headers) => {
    expect((await ada.post('/machines', body, headers)).name).toBe('Ноутбук');
  });

  test('another encoding is named, not misread', async () => {
    for (const bytes of [Buffer.from(`\uFEFF${json}`, 'utf16le'), Buffer.from('{"name":"café"}', 'latin1')])
      expect((await ada.request('POST', '/machines', bytes)).body.error.message).toContain('UTF-8');
  });

  test('a POST that needs no body takes none, an empty one and {}', async () => {
    for (const body of [undefined, '', '{}']) {
      expect(await echo.status('POST', `/bot/conversations/${channel}/join`, body)).toBe(200);
      expect(await ada.status('POST', `/bots/${echo.id}/template-shares`, body)).toBe(201);
    }
  });

  test('the People API names an unknown field, on any route, and the Bot API ignores it', async () => {
    expect(await ada.refusal('POST', '/machines', '{"name":"Laptop","colour":1,"__proto__":{}}')).toBe(
      '400 invalid_request colour __proto__',
    );
    expect(await ada.refusal('POST', `/bots/${echo.id}/template-shares`, { name: 'Copy' })).toBe(
      '400 invalid_request name',
    );
    expect((await send({ colour: 1 })).status).toBe(200);
  });

  test('past 1 MiB a body is too large, also when it comes compressed', async () => {
    const body = (bytes: number) => json.padEnd(bytes - 7);
    expect(await ada.status('POST', '/machines', body(2 ** 20))).toBe(201);
    expect(await ada.refusal('POST', '/machines', body(2 ** 20 + 1))).toBe('413 payload_too_large');
    expect(
      await echo.refusal('POST', '/bot/messages', gzipSync(body(2 ** 24)), { 'content-encoding': 'gzip' }),
    ).toBe('413 payload_too_large');
  });
});

describe('values', () => {
  test('bearer and ids are read in any letter case, and answered in lower case', async () => {
    const headers = { authorization: `bEARER  ${ada.key}` };
    expect((await ada.request('GET', `/bots/${echo.id.toUpperCase()}`, undefined, headers)).body.id).toBe(
      echo.id,
    );
    const id = await echo.say(channel.toUpperCase(), 'Hi');
    expect((await echo.patch(`/bot/messages/${id.toUpperCase()}`, { content: 'Ho' })).message_id).toBe(id);
  });

  test.each(['', null])('in the Bot API, %j in an optional field means absent', async (blank) => {
    const fields = ['parent_message_id', 'thread_id', 'display_name', 'display_avatar_url', 'metadata_json'];
    const { body } = await send({
      ...Object.fromEntries(fields.map((field) => [field, blank])),
      attachments: null,
    });

    expect(body).toEqual({ ok: true, message_id: expect.any(String) });
    expect(await ada.get(`/messages/${body.message_id}`)).toMatchObject({
      parentMessageId: null,
      displayName: null,
      displayAvatarUrl: null,
      metadataJson: null,
    });
  });

  test('lengths count code points', async () => {
    const longest = (over: number) => ({
      content: '😀'.repeat(16_000 + over),
      display_name: '😀'.repeat(128 + over),
      display_avatar_url: 'https://example.com/'.padEnd(2048 + over, 'a'),
      metadata_json: JSON.stringify('😀'.repeat(32_766 + over)),
    });
    expect((await send(longest(0))).status).toBe(200);
    for (const [field, value] of Object.entries(longest(1)))
      expect((await send({ [field]: value })).body.error).toMatch(`${field} must be at most`);
  });

  test('an avatar is an https URL, and metadata is JSON in a string', async () => {
    for (const display_avatar_url of ['http://example.com/a.png', 'javascript:alert(1)', 'https://'])
      expect((await send({ display_avatar_url })).body.error).toBe(
        'display_avatar_url must be an https URL.',
      );
    expect((await send({ metadata_json: '{version: 1}' })).body.error).toBe(
      'metadata_json must be a string that holds JSON.',
    );
  });

  test('a time that an answer could not write is refused', async () => {
    for (const expiresAt of ['2999-02-30T00:00:00Z', '2999-01-01', '9999-12-31T23:59:59-01:00'])
      expect(await ada.refusal('POST', '/api-keys', { name: 'Key', scope: 'read', expiresAt })).toBe(
        '400 invalid_request expiresAt',
      );
  });

  test('any text comes back as it was sent, by every way of reading it', async () => {
    const texts = fc
      .string({ unit: 'binary', minLength: 1 })
      .filter((text) => !text.includes('\0') && text.trim() !== '');
    const comesBack = async (text: string) => {
      const metadata_json = `{ "note": ${JSON.stringify(text)}, "nul": "\\u0000", "half": "\\ud800", "n": 1.0e999 }`;
      const own = await echo.say(channel, text, { metadata_json });
      await ada.say(channel, text);

      expect(await echo.history(channel, 'limit=2')).toMatchObject([
        { text },
        { text, bot_metadata_json: metadata_json },
      ]);
      expect(await ada.get(`/messages/${own}`)).toMatchObject({ text, metadataJson: metadata_json });
      expect(await echo.newEvents()).toMatchObject([{ data: { text } }]);
    };
    const examples: [string][] = [
      [' padded\r\n'],
      ["'); DROP TABLE messages; --"],
      ['\\u0000 $1 :id %s {a,"b"}'],
      ['\uFEFFe\u0301\u2028'],
    ];
    await fc.assert(fc.asyncProperty(texts, comesBack), { seed: 3, numRuns: 25, examples });
  });
});

test('an unknown route answers in the dialect of its path, with a request id', async () => {
  for (const path of ['/bot/nothing', '/channels/nothing', '/runtime/nothing'])
    expect((await echo.request('GET', path)).body).toEqual({ error: 'No such route.', code: 'not_found' });
  const { body, headers } = await ada.request('GET', '/botany');
  expect(body).toEqual({
    error: {
      code: 'not_found',
      message: 'No such route.',
      details: [],
      requestId: headers.get('x-request-id'),
    },
  });
});
