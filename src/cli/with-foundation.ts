import { DataSource } from 'typeorm';
import { Settings } from '../platform/config/settings.js';
import { connect, migrate } from '../platform/database/data-source.js';
import { Database } from '../platform/database/database.js';
import { requireSuitable } from '../platform/database/suitability.js';
import { EmbeddedPostgres } from '../platform/embedded-postgres/embedded-postgres.js';
import { Log } from '../platform/log.js';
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
  const embedded = settings.databaseUrl
    ? undefined
    : await EmbeddedPostgres.open(settings.dataDir, settings.postgresBin, supervisor);
  try {
    const databaseUrl = settings.databaseUrl ?? (embedded as EmbeddedPostgres).url;
    // A migration may wait long for another node's, and is one transaction that is safe to abandon.
    const { url, dataSource } = await stop.race(() =>
      startStep(embedded, () => open(databaseUrl, settings.databasePoolSize)),
    );
    try {
      await work({ settings, database: new Database(dataSource, url), log }, stop, embedded);
    } finally {
      await dataSource.destroy();
    }
  } finally {
    await embedded?.close();
  }
}

async function open(databaseUrl: string, poolSize: number): Promise<{ url: string; dataSource: DataSource }> {
  const url = await requireSuitable(databaseUrl);
  await migrate(url);
  return { url, dataSource: await connect(url, poolSize) };
}
