import { newAdmin } from '../support/cast';
import { fileStoreSuite, MAX_BYTES } from '../support/file-store-suite';
import { confirm, startUpload } from '../support/files';
import { Minio } from '../support/minio';
import { startServer } from '../support/server';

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

test('a bucket that does not exist is an outage that the log names, not an upload without bytes', async () => {
  const server = await startServer({ ...minio.env, S3_BUCKET: 'missing' });
  const ada = await newAdmin(server);
  const channel = await ada.createChannel('team');
  expect((await confirm(ada, channel, (await startUpload(ada, channel)).id)).status).toBe(503);
  await server.stop();
  expect(server.program.stderr).toContain('bucket does not exist');
});
