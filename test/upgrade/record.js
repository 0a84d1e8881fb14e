// Fills a data folder through a released build, and stores it with that build's answers, for upgrade.test.ts.
// Usage: node test/upgrade/record.js <built checkout of the release> <new folder>. Needs pg_dump 18 on PATH.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fill } from './story.js';
import { startRelease } from './release.js';

const [checkout, folder] = process.argv.slice(2);
const receiver = createServer((_request, response) => response.writeHead(503, { 'retry-after': 3600 }).end());
await once(receiver.listen(0, '127.0.0.1'), 'listening');
const webhookUrl = `http://127.0.0.1:${receiver.address().port}/hook`;
const release = await startRelease(checkout);

try {
  const facts = await fill(release, webhookUrl);
  const calls = await release.answersToKeptCalls();
  const options = ['--no-owner', '--no-privileges', '--rows-per-insert=1000', release.databaseUrl()];
  const dump = execFileSync('pg_dump', options, { encoding: 'utf8', env: { ...process.env, PGTZ: 'UTC' } });

  mkdirSync(folder);
  // Comments and psql's own commands go, so that the driver can run the rest.
  writeFileSync(join(folder, 'database.sql'), dump.replace(/^(--.*|\\.*)?\n/gm, ''));
  writeFileSync(join(folder, 'calls.jsonl'), calls.map((call) => `${JSON.stringify(call)}\n`).join(''));
  const recordedAt = Date.now();
  writeFileSync(join(folder, 'facts.json'), `${JSON.stringify({ recordedAt, ...facts }, null, 2)}\n`);
  for (const part of ['secret-key', 'storage'])
    cpSync(join(release.dataDir, part), join(folder, part), { recursive: true });
} finally {
  await release.stop();
  receiver.close();
}
