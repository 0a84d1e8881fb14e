import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { Bot, newAdmin, Person } from '../support/cast';
import { askToDownload, confirm, PDF, png, put, startUpload, upload } from '../support/files';
import { MAIN, node } from '../support/process';
import { sharedServer, startServer } from '../support/server';
import { eventually, times } from '../support/wait';

const SESSIONS = '/bot/files/upload_sessions';

let ada: Person, bob: Person, echo: Bot, channel: string;

beforeAll(async () => {
  ada = await newAdmin();
  bob = await ada.addPerson('Bob');
  echo = await ada.createBot();
});

beforeEach(async () => {
  channel = await ada.createChannel(randomUUID(), [bob, echo], 'private');
});

const declared = (more: object = {}) => ({
  conversation_id: channel,
  file_name: 'report.pdf',
  file_size: 10,
  mime_type: 'application/pdf',
  ...more,
});
const fileCount = async () =>
  (await sharedServer.sql('SELECT FROM files WHERE conversation_id = $1', [channel])).length;
const attach = (ids: string[], conversation_id = channel, bot = echo) =>
  bot.request('POST', '/bot/messages', { conversation_id, attachments: ids.map((file_id) => ({ file_id })) });

/** The start of a JPEG of 400 × 300 pixels, whose EXIF data says to turn it a quarter. */
const SIDEWAYS_JPEG = Buffer.from(
  'ffd8ffe100224578696600004d4d002a00000008000101120003000000010006000000000000' +
    'ffc0001108012c019003012200021101031101ffd9',
  'hex',
);

describe('starting an upload', () => {
  test('a person gets the flow in their own dialect', async () => {
    const input = { fileName: ' report.pdf ', fileSize: 10, mimeType: '' };
    const { status, body } = await ada.request('POST', `/conversations/${channel}/files`, input);
    const file = {
      id: body.file.id,
      conversationId: channel,
      messageId: null,
      fileName: 'report.pdf',
      width: null,
      height: null,
      createdAt: expect.any(String),
    };
    const unknown = 'application/octet-stream';
    expect([status, body]).toEqual([
      201,
      {
        upload: {
          url: expect.any(String),
          method: 'PUT',
          headers: { 'Content-Type': unknown },
          expiresAt: expect.any(String),
        },
        file: { ...file, fileType: 'other', mimeType: unknown, fileSize: 10, status: 'uploading' },
      },
    ]);
    await put(body.upload.url, PDF);
    const ready = {
      ...file,
      fileType: 'document',
      mimeType: 'application/pdf',
      fileSize: PDF.length,
      status: 'ready',
    };
    expect(await ada.post(`/files/${file.id}/confirm`)).toEqual(ready);
    expect((await ada.get(`/files/${file.id}/download-url`)).file).toEqual(ready);
  });

  test.each([
    ['conversation_id', undefined],
    ['file_name', ' '],
    ['file_name', 'x'.repeat(256)],
    ['file_name', 'a\0b'],
    ['file_size', 0],
    ['file_size', 1.5],
    ['file_size', '10'],
    ['file_size', 100 * 1024 * 1024 + 1],
    ['mime_type', 'pdf'],
    ['mime_type', 'text/plain\r\nSet-Cookie: a=b'],
    ['mime_type', 'текст/простой'],
  ])('a bad %s is named, and nothing is written (%#)', async (field, value) => {
    const { status, body } = await echo.request('POST', SESSIONS, declared({ [field]: value }));
    expect([status, body.error]).toEqual([400, expect.stringContaining(field)]);
    expect(await fileCount()).toBe(0);
  });

  test('100 MiB is allowed, and a person who declares more is told which field', async () => {
    await startUpload(ada, channel, 'largest', 100 * 1024 * 1024);
    const input = { fileName: 'larger', fileSize: 100 * 1024 * 1024 + 1 };
    const { body } = await ada.request('POST', `/conversations/${channel}/files`, input);
    expect(body.error.details).toMatchObject([{ field: 'fileSize' }]);
  });

  test('a repeat with a key gives the same file and a fresh URL, which is never stored', async () => {
    const key = { 'idempotency-key': 'report-1' };
    const [first, ...others] = await Promise.all(times(4, () => echo.post(SESSIONS, declared(), key)));
    for (const other of others) expect(other.file).toEqual(first.file);
    const later = await eventually(async () => {
      const answer = await echo.request('POST', SESSIONS, declared(), key);
      return answer.body.upload.expires_at > first.upload.expires_at && answer;
    });
    expect(later.headers.get('idempotent-replayed')).toBe('true');
    expect(await put(later.body.upload.upload_url, PDF)).toBe(200);
    expect(await fileCount()).toBe(1);
    expect(await echo.status('POST', SESSIONS, declared({ file_size: 11 }), key)).toBe(409);
    expect(
      await sharedServer.sql("SELECT FROM idempotency_records WHERE result LIKE '%signature=%'"),
    ).toEqual([]);
  });
});

describe('what confirm finds', () => {
  const unknown = 'application/octet-stream';
  const docx = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';

  test.each([
    ['a PNG of unknown type', unknown, png(3, 2), ['image/png', 'image', 3, 2]],
    ['a photograph on its side', 'image/jpeg', SIDEWAYS_JPEG, ['image/jpeg', 'image', 300, 400]],
    ['a PNG of impossible size', 'image/png', png(2 ** 32 - 1, 1), ['image/png', 'image', 0, 0]],
    ['a JPEG that breaks off', 'image/jpeg', SIDEWAYS_JPEG.subarray(0, 9), ['image/jpeg', 'image', 0, 0]],
    ['an SVG', 'image/svg+xml', '<svg width="3" height="2"/>', ['image/svg+xml', 'document', 0, 0]],
    ['an archive of unknown type', unknown, gzipSync('Logs'), ['application/gzip', 'archive', 0, 0]],
    [
      'a ZIP from Windows',
      'application/x-zip-compressed',
      'PK\x03\x04',
      ['application/x-zip-compressed', 'archive', 0, 0],
    ],
    ['a Word file', docx, 'PK\x03\x04', [docx, 'document', 0, 0]],
    ['a table', 'Text/CSV; charset=utf-8', 'a,b', ['Text/CSV; charset=utf-8', 'document', 0, 0]],
    ['sound of unknown type', unknown, 'RIFF\0\0\0\0WAVEfmt ', ['audio/wav', 'audio', 0, 0]],
    ['a video', 'video/mp4', 'x', ['video/mp4', 'video', 0, 0]],
    ['bytes of no type', unknown, 'x', [unknown, 'other', 0, 0]],
  ])('in %s', async (_what, mimeType, bytes, expected) => {
    const { file } = (await confirm(echo, channel, await upload(echo, channel, 'file', bytes, mimeType)))
      .body;
    expect([file.mime_type, file.file_type, file.width, file.height]).toEqual(expected);
  });

  const utf16 = Buffer.from('\uFEFFname,age\r\nАда,36\r\n', 'utf16le');

  test.each([
    ['people.csv', utf16, 'text/csv', 'document'],
    ['notepad.txt', utf16, 'text/plain', 'document'],
    ['HEALTH.CSV', 'BMI,age\n22.5,36\n', 'text/csv', 'document'],
    ['formats.md', 'GIF is a format', 'text/markdown', 'document'],
    ['data.json', '{"a":1}', 'application/json', 'document'],
    ['misnamed.csv', png(1, 1), 'image/png', 'image'],
  ])('in %s of unknown type', async (name, bytes, mime_type, file_type) => {
    const { body } = await confirm(echo, channel, await upload(echo, channel, name, bytes));
    expect(body.file).toMatchObject({ mime_type, file_type });
  });
});

describe('who reaches a file', () => {
  const statuses = async (speaker: Bot | Person, conversationId: string, id: string) => [
    (await confirm(speaker, conversationId, id)).status,
    (await askToDownload(speaker, conversationId, id)).status,
  ];

  test('its uploader alone, until it is on a message; then the members too', async () => {
    const id = await upload(ada, channel);
    for (const speaker of [bob, echo]) expect(await statuses(speaker, channel, id)).toEqual([404, 404]);
    await ada.say(channel, '', { fileIds: [id] });
    expect(await statuses(ada, channel, id)).toEqual([200, 200]);
    expect(await statuses(bob, channel, id)).toEqual([403, 200]);
    expect(await statuses(echo, channel, id)).toEqual([404, 200]);
  });

  test('nobody who has left, even for their own files', async () => {
    const [bobs, echos] = [await upload(bob, channel), await upload(echo, channel)];
    for (const { id } of [bob, echo]) await ada.delete(`/conversations/${channel}/members/${id}`);
    expect(await statuses(bob, channel, bobs)).toEqual([404, 404]);
    expect(await statuses(echo, channel, echos)).toEqual([403, 403]);
    expect(await echo.status('POST', SESSIONS, declared())).toBe(403);
    expect(await bob.status('POST', `/conversations/${channel}/files`, { fileName: 'a', fileSize: 1 })).toBe(
      404,
    );
  });

  test('nobody through another conversation or organisation', async () => {
    const id = await upload(echo, channel);
    await attach([id]);
    const eve = await newAdmin();
    const spy = await eve.createBot();
    expect(await statuses(eve, channel, id)).toEqual([404, 404]);
    expect(await statuses(spy, channel, id)).toEqual([403, 403]);
    expect(await statuses(spy, await eve.openDm(spy), id)).toEqual([403, 403]);
    expect(await statuses(echo, await ada.openDm(echo), id)).toEqual([403, 403]);
    expect(await statuses(echo, channel, randomUUID())).toEqual([404, 404]);
    expect(await statuses(echo, randomUUID(), id)).toEqual([404, 404]);
  });

  test('a bot with a new token', async () => {
    const before = await ada.createBot('Rotating');
    const dm = await ada.openDm(before);
    const id = await upload(before, dm);
    const after = new Bot(sharedServer, before.id, (await ada.post(`/bots/${before.id}/token`)).token);
    expect(await statuses(before, dm, id)).toEqual([401, 401]);
    expect(await statuses(after, dm, id)).toEqual([200, 200]);
  });
});

describe('attaching', () => {
  test('files keep the order given, in both dialects', async () => {
    const ids = [await upload(echo, channel), await upload(echo, channel)].reverse();
    const { body } = await attach(ids);
    expect(body).toEqual({ ok: true, message_id: expect.any(String), attachment_status: 'attached' });
    expect((await echo.history(channel))[0].attachments).toMatchObject(
      ids.map((file_id) => ({ file_id, message_id: body.message_id })),
    );
    expect((await bob.messages(channel))[0].attachments).toMatchObject(ids.map((id) => ({ id })));
  });

  test('one unfit file refuses the message, and leaves the others free', async () => {
    const good = await upload(echo, channel);
    const unconfirmed = await startUpload(echo, channel);
    await put(unconfirmed.url, 'Bytes');
    expect((await askToDownload(echo, channel, unconfirmed.id)).status).toBe(400);
    const unfit: [string, number][] = [
      [unconfirmed.id, 400],
      [good, 400],
      [await upload(ada, channel), 404],
      [randomUUID(), 404],
      [await upload(echo, await ada.openDm(echo)), 403],
    ];
    const before = await echo.history(channel);
    for (const [id, status] of unfit) expect((await attach([good, id])).status).toBe(status);
    expect(await echo.history(channel)).toEqual(before);
    expect((await attach([good])).status).toBe(200);
  });

  test('of concurrent messages with one file, one is sent', async () => {
    const id = await upload(echo, channel);
    const answers = await Promise.all(times(5, () => attach([id])));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400, 400]);
  });
});

test("each of a bot's file calls draws on its allowance for the conversation", async () => {
  const owner = await newAdmin(await startServer({ RATE_LIMITS: 'on', RATE_LIMIT_BOT_CONVERSATION: '1' }));
  const bot = await owner.createBot();
  const dm = await owner.openDm(bot);
  const { id } = await startUpload(bot, dm);
  for (const call of [
    () => bot.request('POST', SESSIONS, declared({ conversation_id: dm })),
    () => confirm(bot, dm, id),
    () => askToDownload(bot, dm, id),
  ]) {
    const refusal = await eventually(async () =>
      (await Promise.all(times(3, call))).find(({ status }) => status === 429),
    );
    expect(refusal.body.error).toContain('file calls in one conversation');
    expect(refusal.headers.get('retry-after')).toBe('1');
  }
});

test.each([
  [{ S3_ENDPOINT: sharedServer.url }, 'S3_BUCKET must be set'],
  [{ S3_BUCKET: 's3://files' }, "S3_BUCKET must be a bucket's name"],
  [{ S3_BUCKET: 'files', S3_ENDPOINT: sharedServer.url }, 'S3_ACCESS_KEY_ID must be set'],
])('half-made S3 settings stop the start (%#)', async (env, message) => {
  const program = node([MAIN], env);
  expect(await program.exited).toBe(1);
  expect(program.stderr).toContain(message);
});
