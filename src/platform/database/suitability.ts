import { reasonOf } from '../log.js';
import { ContainedClient } from './clients.js';
import { CONNECT_TIMEOUT_MS } from './data-source.js';
import { driverUrlOf, secondChoiceOf } from './driver-url.js';

const OLDEST_POSTGRES = 15;

interface Session {
  major: number;
  encoding: string;
  pid: number;
}

const DESCRIBE_SESSION = `SELECT current_setting('server_version_num')::int / 10000 AS major,
  current_setting('server_encoding') AS encoding, pg_backend_pid() AS pid`;

/** Gives the driver's URL for a database, or throws the reason why Botyard cannot work on it. */
export async function requireSuitable(databaseUrl: string): Promise<string> {
  const firstChoice = driverUrlOf(databaseUrl);
  return examine(firstChoice).catch((refusal: unknown) => {
    const secondChoice = secondChoiceOf(firstChoice, reasonOf(refusal));
    if (!secondChoice) throw refusal;
    return examine(secondChoice);
  });
}

async function examine(url: string): Promise<string> {
  const timeouts = { connectionTimeoutMillis: CONNECT_TIMEOUT_MS, query_timeout: CONNECT_TIMEOUT_MS };
  const one = new ContainedClient({ connectionString: url, ...timeouts });
  const other = new ContainedClient({ connectionString: url, ...timeouts });
  try {
    for (const client of [one, other]) await client.connect();
    const { major, encoding, pid } = await sessionOf(one);
    if (major < OLDEST_POSTGRES)
      throw new Error(`it is PostgreSQL ${major}, not ${OLDEST_POSTGRES} or later.`);
    if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}, not UTF8.`);
    // Only a pooler in transaction mode gives two clients one session, or one client two.
    if ((await sessionOf(other)).pid === pid || (await sessionOf(one)).pid !== pid) {
      throw new Error(
        'it is a pooler in transaction mode, through which LISTEN, advisory locks and session settings ' +
          'cannot work. Use session mode, or connect directly.',
      );
    }
    return url;
  } finally {
    await Promise.all([one.end(), other.end()]);
  }
}

async function sessionOf(client: ContainedClient): Promise<Session> {
  return (await client.query<Session>(DESCRIBE_SESSION)).rows[0] as Session;
}
