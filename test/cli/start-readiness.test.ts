import pg from 'pg';
import { atEnd } from '../support/clean-up';
import { bearer, Client } from '../support/client';
import { MAIN, node } from '../support/process';
import { OwnServer, startServer } from '../support/server';
import { eventually } from '../support/wait';

const ADMIN_API_KEY = `byk_${'k'.repeat(32)}`;

let server: OwnServer, holder: pg.Client;

/** Starts the server, and leaves it waiting just before it makes the first administrator. */
async function startAndHold() {
  await holder.query('BEGIN; LOCK organisations');
  server.program = node([MAIN], server.env);
  await eventually(async () => (await holder.query(`SELECT ${WAITING}`)).rowCount !== 0);
}

const WAITING = `FROM pg_locks WHERE NOT granted
  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;

beforeAll(async () => {
  server = await startServer({ ADMIN_API_KEY });
  await server.stop();
  await server.sql('TRUNCATE organisations CASCADE');
  holder = new pg.Client(server.databaseUrl);
  await holder.connect();
  atEnd(() => holder.end());
});

test('an external database that goes away during the start is named in one line', async () => {
  await startAndHold();
  await holder.query(`SELECT pg_terminate_backend(pid) ${WAITING}; ROLLBACK`);
  expect(await server.program.exited).toBe(1);
  expect(server.program.stderr).toMatch(/^botyard: .* database at DATABASE_URL: terminating connection.*\n$/);
});

test('a first start is not ready until ADMIN_API_KEY works', async () => {
  const statusOf = async (path: string) => (await fetch(server.url + path)).status;
  await startAndHold();
  expect([await statusOf('/healthz'), await statusOf('/readyz')]).toEqual([200, 503]);
  await holder.query('ROLLBACK');
  await eventually(async () => (await statusOf('/readyz')) === 200);
  expect(await new Client(server, bearer(ADMIN_API_KEY)).status('GET', '/me')).toBe(200);
});
