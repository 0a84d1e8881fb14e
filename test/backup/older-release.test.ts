import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { archivePath, command, succeed } from '../support/backups';
import { Person } from '../support/cast';
import { ROOT } from '../support/process';
import { OwnServer, planServer } from '../support/server';

const FOLDER = join(ROOT, 'test/upgrade/1.0.0');
const stored = (name: string) => readFileSync(join(FOLDER, name), 'utf8');
const SECRET_KEY = stored('secret-key');
const MESSAGES = 'SELECT id, text, created_at FROM messages ORDER BY id';

let old: OwnServer;

beforeAll(async () => {
  old = await planServer({ SECRET_KEY });
  cpSync(join(FOLDER, 'storage'), join(old.dataDir, 'storage'), { recursive: true });
  await old.sql(`${stored('database.sql')} RESET ALL`);
  await old.sql('CREATE TABLE not_ours (id serial); INSERT INTO not_ours DEFAULT VALUES');
});

test('a database of 1.0.0 is backed up as it is, and migrated when it is restored', async () => {
  const [archive, target] = [archivePath(), await planServer({ SECRET_KEY })];
  const migrations = await old.sql('SELECT * FROM migrations');
  expect(await succeed(old, 'backup', archive)).toContain('SECRET_KEY is not in it');
  expect(await old.sql('SELECT * FROM migrations')).toEqual(migrations);

  await succeed(target, 'restore', archive);
  expect((await target.sql('SELECT FROM migrations')).length).toBeGreaterThan(migrations.length);
  expect(await target.sql(MESSAGES)).toEqual(await old.sql(MESSAGES));
  const ada = new Person(await target.start(), '', '', JSON.parse(stored('facts.json')).adaKey, '');
  const [general] = await ada.list('/conversations');
  expect(await ada.say(general.id, 'Restored')).toMatchObject({ msgIndex: general.lastMsgIndex + 1 });
});

test('a backup says which files are not in it', async () => {
  const s3 = {
    S3_BUCKET: 'files',
    S3_ENDPOINT: old.url,
    S3_ACCESS_KEY_ID: 'id',
    S3_SECRET_ACCESS_KEY: 'secret',
  };
  expect(await succeed({ env: { ...old.env, ...s3 } }, 'backup', archivePath())).toContain(
    'Stored files in it: 0.\nThe S3 bucket is not in it.',
  );
  rmSync(join(old.dataDir, 'storage'), { recursive: true });
  expect(await command(old, 'backup', archivePath())).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/lacks files that are not in DATA_DIR .*: 2\./),
  });
});
