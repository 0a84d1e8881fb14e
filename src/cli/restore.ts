import { statSync } from 'node:fs';
import { examine } from '../backup/examine.js';
import { restoreBackup } from '../backup/restore-backup.js';
import { Hooks } from '../hooks/hooks.js';
import { Settings } from '../platform/config/settings.js';
import { connectUnhurried } from '../platform/database/data-source.js';
import { Database } from '../platform/database/database.js';
import { Log } from '../platform/log.js';
import { withApplication } from './operate.js';
import { withProgress } from './progress.js';
import { Stop } from './stop.js';
import { withUnmigratedDatabase } from './with-foundation.js';

const WARNING = `Everything since then is undone. Keys, tokens and people that were revoked later work again, and what was
deleted or erased later is back: revoke and erase them again.
Hosted runs that were working have failed, pending approvals have expired, and missed routines are skipped.`;

export async function restore(settings: Settings, file: string): Promise<void> {
  const stop = new Stop();
  const total = statSync(file).size;
  const archive = await withProgress({ verb: 'Checking', total, stop }, (onBytes) =>
    examine(file, settings, onBytes),
  );

  await withUnmigratedDatabase(settings, async (url) => {
    const dataSource = await connectUnhurried(url);
    const database = new Database(dataSource, url);
    // Without a key in its settings, the application would generate one.
    const keyed = Object.create(settings, { secretKey: { value: archive.secretKey } }) as Settings;
    await withApplication({ settings: keyed, database, log: new Log(settings.logLevel) }, (app) =>
      withProgress({ verb: 'Restoring', total, stop }, (onBytes) =>
        database.transaction((tx) =>
          restoreBackup(tx, archive, { settings, hooks: app.get(Hooks) }, onBytes),
        ),
      ),
    ).finally(() => dataSource.destroy());
  });

  const { takenAt, hasFiles } = archive.manifest;
  console.log(`Restored the backup of ${takenAt}.\n${WARNING}`);
  if (!hasFiles) console.log('Its files were in an S3 bucket, and are not in it. Restore the bucket too.');
  else if (settings.s3)
    console.log('Its files are in DATA_DIR/storage. Copy what that folder holds into the bucket.');
}
