import { DatabaseError } from 'pg';
import { DataSource, QueryFailedError } from 'typeorm';
import { Settings } from '../platform/config/settings.js';
import { StartError } from '../platform/config/start-error.js';
import { connect, migrate } from '../platform/database/data-source.js';
import { Database } from '../platform/database/database.js';
import { requireSuitable } from '../platform/database/suitability.js';
import { EmbeddedPostgres, Supervisor } from '../platform/embedded-postgres/embedded-postgres.js';
import { Log, reasonOf } from '../platform/log.js';
import { Foundation } from '../platform/platform.module.js';
import { startStep } from './start-step.js';
import { Stop } from './stop.js';

/** Runs `work` on a migrated database, and closes whatever it opened, however it ends. */
export async function withFoundation(
  settings: Settings,
  role: 'server' | 'command',
  work: (foundation: Foundation, stop: Stop, embedded?: EmbeddedPostgres) => Promise<void>,
): Promise<void> {
  const stop = new Stop();
  const log = new Log(settings.logLevel);
  // Node would print these as plain text between the JSON lines.
  process.removeAllListeners('warning').on('warning', (warning) => log.warn(warning.name, warning));
  const supervisor = role === 'server' ? { log, onLost: stop.because } : undefined;
  await withServer(settings, supervisor, async (databaseUrl, embedded) => {
    // A migration may wait long for another node's, and is one transaction that is safe to abandon.
    const { url, dataSource } = await stop.race(() =>
      startStep(embedded, () => open(databaseUrl, settings.databasePoolSize)),
    );
    try {
      await work({ settings, database: new Database(dataSource, url), log }, stop, embedded);
    } finally {
      await dataSource.destroy();
    }
  });
}

export function withUnmigratedDatabase(
  settings: Settings,
  work: (url: string) => Promise<void>,
): Promise<void> {
  return withServer(settings, undefined, async (databaseUrl, embedded) =>
    work(await startStep(embedded, () => requireSuitable(databaseUrl))),
  ).catch((error: unknown) => {
    const isRefusal = error instanceof DatabaseError || error instanceof QueryFailedError;
    throw isRefusal ? new StartError(`The database refused: ${reasonOf(error)}`) : error;
  });
}

async function withServer(
  { databaseUrl, dataDir, postgresBin }: Settings,
  supervisor: Supervisor | undefined,
  work: (databaseUrl: string, embedded?: EmbeddedPostgres) => Promise<void>,
): Promise<void> {
  if (databaseUrl) return work(databaseUrl);
  const embedded = await EmbeddedPostgres.open(dataDir, postgresBin, supervisor);
  await work(embedded.url, embedded).finally(() => embedded.close());
}

async function open(databaseUrl: string, poolSize: number): Promise<{ url: string; dataSource: DataSource }> {
  const url = await requireSuitable(databaseUrl);
  await migrate(url);
  return { url, dataSource: await connect(url, poolSize) };
}
