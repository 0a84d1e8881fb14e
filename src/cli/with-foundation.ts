import pg from 'pg';
import { Settings } from '../platform/config/settings.js';
import { StartError } from '../platform/config/start-error.js';
import { connect, migrate } from '../platform/database/data-source.js';
import { Database } from '../platform/database/database.js';
import { EmbeddedPostgres } from '../platform/embedded-postgres/embedded-postgres.js';
import { Log, reasonOf } from '../platform/log.js';
import { Foundation } from '../platform/platform.module.js';
import { Stop } from './stop.js';

const OLDEST_POSTGRES = 15;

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
    : await EmbeddedPostgres.open(settings.dataDir, supervisor);
  try {
    const url = settings.databaseUrl ?? (embedded as EmbeddedPostgres).url;
    // A migration may wait long for another node's, and is one transaction that is safe to abandon.
    await stop.race(() =>
      prepare(url).catch((error: unknown) => {
        const which = embedded ? 'embedded database' : 'database at DATABASE_URL';
        throw new StartError(`Could not prepare the ${which}: ${reasonOf(error)}`);
      }),
    );
    const dataSource = await connect(url, settings.databasePoolSize);
    try {
      await work({ settings, database: new Database(dataSource, url), log }, stop, embedded);
    } finally {
      await dataSource.destroy();
    }
  } finally {
    await embedded?.close();
  }
}

async function prepare(url: string): Promise<void> {
  const pool = new pg.Pool({ connectionString: url, connectionTimeoutMillis: 5000 });
  const { rows } = await pool
    .query<{ major: number; encoding: string }>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major,
              current_setting('server_encoding') AS encoding`,
    )
    .finally(() => pool.end());
  for (const { major, encoding } of rows) {
    if (major < OLDEST_POSTGRES)
      throw new Error(`it is PostgreSQL ${major}, not ${OLDEST_POSTGRES} or later.`);
    if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}, not UTF8.`);
  }
  await migrate(url);
}
