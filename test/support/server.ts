import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import pg from 'pg';
import { atEnd } from './clean-up';
import { Env, freePort, MAIN, node, Program, scratchFolder } from './process';

/** A running Botyard, and the database behind it. */
export class Server {
  private pool?: pg.Pool;

  constructor(
    readonly url: string,
    readonly databaseUrl: string,
    readonly dataDir: string,
  ) {}

  /** For what HTTP cannot do, such as making rows old or counting them. */
  async sql(text: string, values: unknown[] = []): Promise<any[]> {
    if (!this.pool) {
      const pool = (this.pool = new pg.Pool({
        connectionString: this.databaseUrl,
        max: 2,
        idleTimeoutMillis: 1000,
      }));
      pool.on('error', () => undefined);
      atEnd(() => {
        // A step that runs after this one opens another.
        this.pool = undefined;
        return pool.end();
      });
    }
    return (await this.pool.query(text, values)).rows;
  }
}

/** The server that all tests share: no rate limits, private webhooks allowed, clean-ups every second. */
export const sharedServer = new Server(
  process.env.TEST_URL!,
  process.env.TEST_DATABASE_URL!,
  process.env.TEST_DATA_DIR!,
);

/** A server with settings of its own, which a test may stop and start. */
export class OwnServer extends Server {
  program!: Program;

  constructor(readonly env: Env) {
    super(`http://localhost:${env.PORT}`, env.DATABASE_URL!, env.DATA_DIR!);
    atEnd(() => this.program?.stop('SIGKILL'));
  }

  async start() {
    this.program = node([MAIN], this.env);
    await this.program.prints('Botyard is running');
    return this;
  }

  stop(signal?: NodeJS.Signals) {
    return this.program.stop(signal);
  }

  /** A second node over the same database and files. */
  async addNode(env: Env = {}) {
    return new OwnServer({ ...this.env, PORT: String(await freePort()), ...env }).start();
  }
}

async function copyOfDatabase(template: string) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await sharedServer.sql(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  return sharedServer.databaseUrl.replace(/postgres$/, name);
}

export const emptyDatabase = () => copyOfDatabase('template1');

/** A server on an empty database of its own, not started yet. */
export async function planServer(env: Env = {}) {
  const dataDir = scratchFolder();
  atEnd(() => rmSync(dataDir, { recursive: true, force: true }));
  return new OwnServer({
    PORT: String(await freePort()),
    DATA_DIR: dataDir,
    DATABASE_URL: env.DATABASE_URL ?? (await emptyDatabase()),
    SECRET_KEY: 'a secret key for tests',
    RATE_LIMITS: 'off',
    CLEANUP_INTERVAL_SECONDS: '3',
    ...env,
  });
}

/** Starts a server on a database of its own, which has its tables already. It stops when the test file ends. */
export async function startServer(env: Env = {}) {
  const DATABASE_URL = env.DATABASE_URL ?? (await copyOfDatabase('migrated'));
  return (await planServer({ ...env, DATABASE_URL })).start();
}
