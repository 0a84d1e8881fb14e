import pg from 'pg';
import { atEnd } from './clean-up';
import { Server } from './server';
import { eventually } from './wait';

/** Holds a row's lock, as a slow transaction would, until `release` is called. */
export function holdRow(server: Server, table: string, id: string) {
  return holdLock(server, `SELECT FROM ${table} WHERE id = $1 FOR NO KEY UPDATE`, [id]);
}

export async function holdLock(server: Server, statement: string, values: unknown[] = []) {
  const client = new pg.Client(server.databaseUrl);
  await client.connect();
  atEnd(() => client.end());
  await client.query('BEGIN');
  await client.query(statement, values);
  const { rows } = await client.query('SELECT pg_backend_pid() AS pid');
  const waiters = () =>
    server.sql(
      `WITH RECURSIVE held (pid) AS (
         SELECT $1::integer UNION SELECT a.pid FROM pg_stat_activity a JOIN held ON held.pid = ANY (pg_blocking_pids(a.pid)))
       SELECT FROM held WHERE pid <> $1`,
      [rows[0].pid],
    );
  return {
    /** Resolves once this many transactions wait for the lock, directly or behind each other. */
    waitedForBy: (count: number) => eventually(async () => (await waiters()).length >= count),
    countWaiters: async () => (await waiters()).length,
    release: () => client.query('COMMIT'),
  };
}

/** Ends the connection of the next write, such as `INSERT ON messages`, on a test's own server. Gives a count of the tries. */
export async function cutNextWrite(server: Server, write: string) {
  await server.sql(`CREATE SEQUENCE tries;
    CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF nextval('tries') = 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); END IF;
      RETURN NEW;
    END $$;
    CREATE TRIGGER cut BEFORE ${write} FOR EACH ROW EXECUTE FUNCTION cut()`);
  return async () => Number((await server.sql('SELECT last_value FROM tries'))[0].last_value);
}
