import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Person } from '../support/cast';
import { atEnd } from '../support/clean-up';
import { put, startUpload, upload } from '../support/files';
import { Server } from '../support/server';
import { printedKey, Site } from '../support/site';
import { eventually, times } from '../support/wait';

const MIB = 2 ** 20;

let disk: string, site: Site, ada: Person, channel: string;

const readiness = () => fetch(`${site.url}/readyz`);

/** Botyard and its database on a disk of 200 MiB. Mounting it takes root. */
beforeAll(async () => {
  site = await Site.create();
  mkdirSync((disk = join(site.folder, 'disk')));
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=200m,mode=711', 'botyard-test', disk]);
  atEnd(() => execFileSync('umount', ['--lazy', disk]));
  const botyard = await site.start({ DATA_DIR: join(disk, 'data'), RATE_LIMITS: 'off' });
  atEnd(() => botyard.stop());
  ada = new Person(new Server(site.url, '', disk), '', '', printedKey(botyard), '');
  channel = await ada.createChannel('team');
});

test('uploads are refused before the disk is full, and chat goes on', async () => {
  const sessions = await Promise.all(times(8, () => startUpload(ada, channel)));
  const statuses = await Promise.all(sessions.map(({ url }) => put(url, Buffer.alloc(30 * MIB))));
  expect(new Set(statuses)).toEqual(new Set([200, 503]));

  const refusal = await fetch(sessions[0].url, { method: 'PUT', body: Buffer.alloc(90 * MIB) });
  expect(await refusal.text()).toContain('disk is too full');
  await ada.say(channel, 'Still here');
  expect((await readiness()).status).toBe(200);
});

test('when something else fills the disk the node is not ready, until there is room again', async () => {
  const filler = join(disk, 'filler');
  expect(() => writeFileSync(filler, Buffer.alloc(200 * MIB))).toThrow('ENOSPC');
  const unready = await readiness();
  expect([unready.status, await unready.text()]).toEqual([503, expect.stringContaining('disk is full')]);

  rmSync(filler);
  await eventually(async () => (await readiness()).ok);
  await ada.say(channel, 'Back', { fileIds: [await upload(ada, channel)] });
});
