import { Settings } from '../platform/config/settings.js';
import { StartError } from '../platform/config/start-error.js';
import { connect, migrate } from '../platform/database/data-source.js';
import { Database } from '../platform/database/database.js';
import { EmbeddedPostgres } from '../platform/embedded-postgres/embedded-postgres.js';
import { Log } from '../platform/log.js';
import { Foundation } from '../platform/platform.module.js';

/**
 * Runs `work` on a migrated database, and closes whatever it opened. A server needs the embedded database
 * to itself; a command may visit one that a server is running.
 */
export async function withFoundation(
  settings: Settings,
  role: 'server' | 'command',
  work: (foundation: Foundation, embedded?: EmbeddedPostgres) => Promise<void>,
): Promise<void> {
  const embedded = settings.databaseUrl ? undefined : await EmbeddedPostgres.open(settings.dataDir);
  try {
    if (role === 'server' && embedded && !embedded.isOwner) {
      throw new StartError(
        `Another Botyard is using DATA_DIR ${settings.dataDir}. Stop it, or choose another folder.`,
      );
    }
    const url = embedded ? embedded.url : (settings.databaseUrl as string);
    await migrate(url).catch((error: Error & { code?: string }) => {
      const which = embedded ? 'embedded database' : 'database at DATABASE_URL';
      throw new StartError(`Could not prepare the ${which}: ${error.message || error.code}`);
    });
    const dataSource = await connect(url, settings.databasePoolSize);
    try {
      await work(
        { settings, database: new Database(dataSource, url), log: new Log(settings.logLevel) },
        embedded,
      );
    } finally {
      await dataSource.destroy();
    }
  } finally {
    await embedded?.close();
  }
}
