// How far a 100 MiB upload and download raise the server's resident memory. Linux only. Build first.
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { pipeline } from 'node:stream/promises';
import { client, elapsedMs } from './support/load.js';
import { startBotyard } from './support/server.js';

const MIB = 2 ** 20;
const FILE_MIB = 100;
const MOST_RISE_MIB = 50;

function watchMemory(server) {
  server.forgetPeak();
  const before = server.residentBytes();
  return {
    beforeMib: Math.round(before / MIB),
    riseMib: () => Math.round((server.peakBytes() - before) / MIB),
  };
}

async function answerTo(request) {
  const [response] = await once(request, 'response');
  if (response.statusCode !== 200) throw new Error(`${request.method} answered ${response.statusCode}`);
  return response;
}

async function measure(server) {
  const admin = client(server.port, server.adminKey);
  const [channel] = (await admin('GET', '/conversations')).data;
  const bytes = randomBytes(FILE_MIB * MIB);
  const declared = { fileName: 'large.bin', fileSize: bytes.length };
  const memory = watchMemory(server);

  const { upload, file } = await admin('POST', `/conversations/${channel.id}/files`, declared);
  const uploadMs = await elapsedMs(async () => {
    (await answerTo(http.request(upload.url, { method: 'PUT' }).end(bytes))).resume();
    await admin('POST', `/files/${file.id}/confirm`);
  });
  const riseAfterUploadMib = memory.riseMib();

  const { url } = await admin('GET', `/files/${file.id}/download-url`);
  const received = createHash('sha256');
  const downloadMs = await elapsedMs(async () => pipeline(await answerTo(http.get(url)), received));
  if (!received.read().equals(createHash('sha256').update(bytes).digest()))
    throw new Error('The download differs from the upload.');

  return {
    uploadMs: Math.round(uploadMs),
    downloadMs: Math.round(downloadMs),
    beforeMib: memory.beforeMib,
    riseAfterUploadMib,
    riseMib: memory.riseMib(),
  };
}

const server = await startBotyard();
const result = await measure(server).finally(() => server.stop());
console.log(JSON.stringify(result));
if (result.riseMib >= MOST_RISE_MIB) {
  console.error(`Memory rose by ${result.riseMib} MiB, and must rise by less than ${MOST_RISE_MIB}.`);
  process.exitCode = 1;
}
