import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, MAIN, node, scratchFolder } from './process';

/** Starts the built server on its embedded PostgreSQL. Tests share it, each with an organisation of its own. */
export default async function setUp() {
  const dataDir = scratchFolder();
  const port = await freePort();
  const server = node([MAIN], {
    PORT: String(port),
    DATA_DIR: dataDir,
    RATE_LIMITS: 'off',
    WEBHOOK_ALLOW_PRIVATE: 'true',
    ALLOW_PRIVATE_SERVICES: 'all',
    CLEANUP_INTERVAL_SECONDS: '1',
    LOG_LEVEL: 'warn',
  });
  Object.assign(globalThis, { shared: { server, dataDir } });
  await server.prints('Botyard is running');

  const password = readFileSync(join(dataDir, 'postgres-password'), 'utf8');
  const databasePort = readFileSync(join(dataDir, 'postgres/cluster/postmaster.pid'), 'utf8').split('\n')[3];
  process.env.TEST_URL = `http://localhost:${port}`;
  process.env.TEST_DATA_DIR = dataDir;
  process.env.TEST_DATABASE_URL = `postgres://botyard:${password}@127.0.0.1:${databasePort}/postgres`;
}
