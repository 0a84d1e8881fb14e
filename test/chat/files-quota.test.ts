import { newAdmin, Person } from '../support/cast';
import { tally } from '../support/client';
import { confirm, put, startUpload, upload } from '../support/files';
import { Server, startServer } from '../support/server';
import { times } from '../support/wait';

let server: Server, ada: Person, channel: string;

const declare = (fileSize: number, person = ada, conversationId = channel) =>
  person.request('POST', `/conversations/${conversationId}/files`, {
    fileName: 'a.txt',
    fileSize,
    mimeType: 'text/plain',
  });

beforeAll(async () => {
  server = await startServer({ FILE_QUOTA_BYTES: '100' });
});

beforeEach(async () => {
  ada = await newAdmin(server);
  channel = await ada.createChannel('team');
});

test("an organisation's stored and pending bytes count, and a delete frees them", async () => {
  const { id } = await ada.say(channel, '', {
    fileIds: [await upload(ada, channel, 'a.txt', 'x'.repeat(60))],
  });
  const bot = await ada.createBot();
  await startUpload(bot, await ada.openDm(bot), 'b.txt', 30);
  expect(await declare(11)).toMatchObject({ status: 409, body: { error: { code: 'limit_reached' } } });
  expect((await declare(10)).status).toBe(201);

  const stranger = await newAdmin(server);
  expect((await declare(100, stranger, await stranger.createChannel('other'))).status).toBe(201);
  await ada.delete(`/messages/${id}`);
  expect((await declare(60)).status).toBe(201);
});

test('uploads that start together do not share the last room', async () => {
  expect(tally(await Promise.all(times(10, () => declare(30))))).toEqual({ 201: 3, 409: 7 });
});

test('a file that is larger than declared is judged by its real size', async () => {
  const { id, url } = await startUpload(ada, channel, 'a.txt', 1);
  await put(url, 'x'.repeat(101));
  expect(await confirm(ada, channel, id)).toMatchObject({
    status: 409,
    body: { error: { code: 'limit_reached' } },
  });
  await put(url, 'x'.repeat(100));
  expect((await confirm(ada, channel, id)).status).toBe(200);
});

test('an upload that replaces a larger one is judged by its own size', async () => {
  const { id, url } = await startUpload(ada, channel, 'a.txt', 1);
  await put(url, 'x'.repeat(101));
  await put(url, 'x'.repeat(100));
  expect((await confirm(ada, channel, id)).status).toBe(200);
});
