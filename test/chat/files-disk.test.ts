import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { newAdmin, Person } from '../support/cast';
import { fileStoreSuite, MAX_BYTES, unfinishedPut } from '../support/file-store-suite';
import { askToDownload, confirm, put, startUpload, upload } from '../support/files';
import { OwnServer, startServer } from '../support/server';
import { eventually, times } from '../support/wait';

let server: OwnServer, root: string;

beforeAll(async () => {
  server = await startServer({ FILE_MAX_BYTES: String(MAX_BYTES) });
  root = join(server.dataDir, 'storage');
});

async function keys() {
  const entries = existsSync(root) ? readdirSync(root, { recursive: true, withFileTypes: true }) : [];
  return entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)));
}

async function breakDown() {
  renameSync(root, `${root}.away`);
  writeFileSync(root, 'Not a folder');
}

async function recover() {
  rmSync(root);
  renameSync(`${root}.away`, root);
}

describe('as any store', () => fileStoreSuite(async () => ({ server, keys, breakDown, recover })));

describe('with the server on the way of the bytes', () => {
  let ada: Person, channel: string;

  beforeAll(async () => {
    ada = await newAdmin(server);
    channel = await ada.createChannel('team');
  });

  const keysOf = async (id: string) => (await keys()).filter((key) => key.includes(id));

  test('too large a PUT is 413, whether or not it gives its length', async () => {
    const { id, url } = await startUpload(ada, channel);
    expect(await put(url, Buffer.alloc(MAX_BYTES + 1))).toBe(413);
    const body = Readable.from(times(4, () => Buffer.alloc(MAX_BYTES)));
    const chunked = await fetch(url, { method: 'PUT', body, duplex: 'half' } as any);
    expect([chunked.status, await chunked.text()]).toEqual([
      413,
      expect.stringContaining(`${MAX_BYTES} bytes`),
    ]);
    expect(await keysOf(id)).toEqual([]);
  });

  test('the part of an upload that had arrived goes when the line drops', async () => {
    const { id, url } = await startUpload(ada, channel);
    const sending = await unfinishedPut(url, Buffer.alloc(100_000));
    await eventually(async () => (await keysOf(id)).length === 1);
    await sending.cutOff();
    await eventually(async () => (await keysOf(id)).length === 0);
    expect(server.program.stderr).not.toContain('"level":"error"');
  });

  test('a PUT that ends after confirm is 409', async () => {
    const { id, url } = await startUpload(ada, channel);
    await put(url, 'First');
    const inFlight = await unfinishedPut(url, Buffer.from('Second'));
    await eventually(async () => (await keysOf(id)).length === 2);
    await confirm(ada, channel, id);
    expect([await inFlight.finish(), await put(url, 'Third')]).toEqual([409, 409]);
  });

  test('a download is sandboxed, and stops the moment its message is deleted', async () => {
    const id = await upload(ada, channel);
    const message = await ada.say(channel, '', { fileIds: [id] });
    const { url } = await askToDownload(ada, channel, id);
    expect((await fetch(url)).headers.get('content-security-policy')).toContain('sandbox');
    await ada.delete(`/messages/${message.id}`);
    expect((await fetch(url)).status).toBe(404);
  });

  test('a PUT to a disk that fails is 503', async () => {
    const { url } = await startUpload(ada, channel);
    await put(url, 'Before');
    await breakDown();
    expect(await put(url, 'During').finally(recover)).toBe(503);
  });
});
