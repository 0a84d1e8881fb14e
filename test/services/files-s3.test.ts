import { newAdmin } from '../support/cast';
import { fileStoreSuite, MAX_BYTES } from '../support/file-store-suite';
import { confirm, download, put, startUpload } from '../support/files';
import { Minio } from '../support/minio';
import { startRelay } from '../support/relay';
import { startServer } from '../support/server';
import { eventually, sleep, times } from '../support/wait';

let minio: Minio;

beforeAll(async () => {
  minio = await Minio.launch();
});

describe('as any store', () =>
  fileStoreSuite(async () => ({
    server: await startServer({ ...minio.env, FILE_MAX_BYTES: String(MAX_BYTES) }),
    keys: () => minio.keys(),
    breakDown: () => minio.stop(),
    recover: () => minio.start(),
  })));

test('URLs are signed for the public name of the store', async () => {
  const publicEndpoint = `http://localhost:${minio.port}`;
  const ada = await newAdmin(await startServer({ ...minio.env, S3_PUBLIC_ENDPOINT: publicEndpoint }));
  const { url } = await startUpload(ada, await ada.createChannel('team'));
  expect(new URL(url).origin).toBe(publicEndpoint);
  expect((await fetch(url, { method: 'PUT', body: 'Hello' })).status).toBe(200);
  expect((await fetch(ada.server.url)).headers.get('content-security-policy')).toContain(publicEndpoint);
});

test('a confirm waits for a copy that takes longer than any other call may', async () => {
  const own = await Minio.launch();
  let copies = 0;
  const port = await startRelay(
    own.port,
    (piece) => piece.includes('x-amz-copy-source:') && ++copies && sleep(16_000),
  );
  const ada = await newAdmin(await startServer({ ...own.env, S3_ENDPOINT: `http://127.0.0.1:${port}` }));
  const channel = await ada.createChannel('team');
  const { id, url } = await startUpload(ada, channel);
  await put(url, 'As if it were large');
  expect((await confirm(ada, channel, id)).status).toBe(200);
  expect((await download(ada, channel, id)).bytes.toString()).toBe('As if it were large');
  expect(copies).toBe(1);
});

test.each([
  ['confirm', '3600'],
  ['the clean-up', '1'],
])("bytes put past an uploader's allowance are removed by %s", async (remover, CLEANUP_INTERVAL_SECONDS) => {
  const own = await Minio.launch();
  const ada = await newAdmin(
    await startServer({ ...own.env, FILE_UNATTACHED_MAX_BYTES: '250', CLEANUP_INTERVAL_SECONDS }),
  );
  const channel = await ada.createChannel('team');
  const sessions = await Promise.all(times(4, () => startUpload(ada, channel)));
  for (const { url } of sessions) expect(await put(url, Buffer.alloc(100))).toBe(200);

  if (remover === 'confirm')
    for (const [index, { id }] of sessions.entries())
      expect((await confirm(ada, channel, id)).status).toBe(index < 2 ? 200 : 409);
  await eventually(async () => (await own.keys()).length === 2);
  const another = { fileName: 'more.txt', fileSize: 100 };
  expect(await ada.refusal('POST', `/conversations/${channel}/files`, another)).toBe('409 limit_reached');
});

test('a bucket that does not exist is an outage that the log names, not an upload without bytes', async () => {
  const server = await startServer({ ...minio.env, S3_BUCKET: 'missing' });
  const ada = await newAdmin(server);
  const channel = await ada.createChannel('team');
  expect((await confirm(ada, channel, (await startUpload(ada, channel)).id)).status).toBe(503);
  await server.stop();
  expect(server.program.stderr).toContain('bucket does not exist');
});
