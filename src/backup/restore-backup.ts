import { ClientBase } from 'pg';
import { MigrationExecutor, QueryRunner } from 'typeorm';
import { storageFolderOf } from '../chat/files/stores/disk-store.js';
import { Hooks } from '../hooks/hooks.js';
import { keepSecretKey } from '../platform/config/secret-key.js';
import { Settings } from '../platform/config/settings.js';
import { StartError } from '../platform/config/start-error.js';
import { MIGRATION_LOCK } from '../platform/database/data-source.js';
import { Tx } from '../platform/database/transaction.js';
import { OnBytes, readArchive } from './archive.js';
import { SoundArchive } from './examine.js';
import { STORAGE, TABLES } from './manifest.js';
import { StagedFiles } from './staged-files.js';
import { columnsByTable, loadPiece, ownPartOf, refill } from './tables.js';

/** The schema, the rows and the later migrations share one transaction, so a failure leaves the database empty. */
export async function restoreBackup(
  tx: Tx,
  { file, manifest, secretKey }: SoundArchive,
  { settings, hooks }: { settings: Settings; hooks: Hooks },
  onBytes: OnBytes,
): Promise<void> {
  const runner = tx.manager.queryRunner as QueryRunner;
  // A server that starts meanwhile waits for the restore.
  await runner.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
  const client = (await runner.connect()) as ClientBase;
  if (Object.keys(await columnsByTable(client)).length > 0)
    throw new StartError(
      'The database is not empty. Restore into a new DATA_DIR, or a new database at DATABASE_URL.',
    );

  const migrations = new MigrationExecutor(tx.manager.dataSource, runner);
  const all = await migrations.getPendingMigrations();
  for (const name of manifest.migrations)
    await migrations.executeMigration(all.find((one) => one.name === name)!);

  const schema = await ownPartOf(client, manifest);
  const files = new StagedFiles(storageFolderOf(settings));
  try {
    await refill(client, schema, () =>
      readArchive(file, onBytes, async (entry) => {
        if (entry.name.startsWith(TABLES)) await loadPiece(client, schema, entry);
        else if (entry.name.startsWith(STORAGE)) await files.add(entry);
      }),
    );
    await migrations.executePendingMigrations();
    await hooks.run(tx, 'backupRestored', {});
    await files.moveIntoStore();
    keepSecretKey(settings, secretKey);
  } finally {
    await files.discard();
  }
}
