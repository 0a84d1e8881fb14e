import { Settings } from '../platform/config/settings.js';
import { StartError } from '../platform/config/start-error.js';
import { Cluster } from '../platform/embedded-postgres/cluster.js';

/** A command run from the wrong folder should say so, and not make an empty database there. */
export function requireDatabase(settings: Settings): Settings {
  if (!settings.databaseUrl && !new Cluster(settings.dataDir).exists)
    throw new StartError(
      `There is no database in DATA_DIR ${settings.dataDir}, and DATABASE_URL is not set.`,
    );
  return settings;
}

export function printDatabaseUrl({ databaseUrl, dataDir }: Settings): void {
  const url = databaseUrl ?? new Cluster(dataDir).url();
  if (!url) throw new StartError(`The database in DATA_DIR ${dataDir} is not running. Start Botyard first.`);
  console.log(url);
}
