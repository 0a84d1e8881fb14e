import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import type pg from 'pg';
import { DataSource, DataSourceOptions, DefaultNamingStrategy, getMetadataArgsStorage, Table } from 'typeorm';
import { CopyingClient, StatementClient } from './clients.js';

type TableOrName = Table | string;

/** Snake-case columns, and constraint names that a person can read in an error or a query plan. */
export class Naming extends DefaultNamingStrategy {
  override columnName(property: string, customName: string | undefined): string {
    return customName ?? property.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  }

  override primaryKeyName(table: TableOrName): string {
    return this.constraint(table, [], 'pkey');
  }

  override foreignKeyName(table: TableOrName, columns: string[]): string {
    return this.constraint(table, columns, 'fkey');
  }

  override indexName(table: TableOrName, columns: string[]): string {
    return this.constraint(table, columns, 'idx');
  }

  private constraint(table: TableOrName, columns: string[], suffix: string): string {
    return [this.getTableName(table), ...columns, suffix].join('_').slice(0, 63);
  }
}

export const MIGRATION_LOCK = 7_204_001;
export const CONNECT_TIMEOUT_MS = 5000;

/** Set after connecting, because a pooler refuses them as start-up parameters. */
const SESSION_SETTINGS = `SET lock_timeout = '5s'; SET statement_timeout = '20s';
  SET idle_in_transaction_session_timeout = '15s'; SET jit = off; SET random_page_cost = 1.1;
  SET timezone = 'UTC'; SET datestyle = 'ISO'`;

/** For a backup or a restore, which takes as long as it must, whatever limits and formats the database has set. */
export const UNHURRIED_SESSION = `SET lock_timeout = 0; SET statement_timeout = 0;
  SET idle_in_transaction_session_timeout = 0; SET timezone = 'UTC'; SET datestyle = 'ISO'`;

async function migrationClasses(): Promise<(new () => object)[]> {
  const files = readdirSync(new URL('../../../migrations/', import.meta.url));
  const names = files.filter((file) => file.endsWith('.js')).map((file) => basename(file, '.js'));
  // In this form the bundler can tell which files are meant.
  const modules = await Promise.all(
    names.map(
      (name) => import(`../../../migrations/${name}.js`) as Promise<Record<string, new () => object>>,
    ),
  );
  return modules.flatMap((module) => Object.values(module));
}

export async function migrationNames(): Promise<string[]> {
  return (await migrationClasses()).map(({ name }) => name);
}

async function optionsFor(url: string, extra: pg.PoolConfig): Promise<DataSourceOptions> {
  return {
    type: 'postgres',
    applicationName: 'botyard',
    connectTimeoutMS: CONNECT_TIMEOUT_MS,
    // An entity's decorator registers it, so these are all that the program has imported.
    entities: getMetadataArgsStorage().tables.map(({ target }) => target),
    migrations: await migrationClasses(),
    namingStrategy: new Naming(),
    installExtensions: false,
    // Reading a bigint as a number is safe, because Botyard stores none above 2^53 - 1.
    parseInt8: true,
    // TypeORM's own reading of a URL is narrower than the driver's.
    extra: { connectionString: url, Client: StatementClient, keepAlive: true, ...extra },
  };
}

/** The pool that serves requests. Its timeouts turn a stuck database into 503s. */
export async function connect(url: string, poolSize: number): Promise<DataSource> {
  const options = await optionsFor(url, {
    max: poolSize,
    // Statements that are sent together share a round trip. They still run one after the other.
    pipeline: true,
    idleTimeoutMillis: 600_000,
    query_timeout: 25_000,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it, though its types say void.
    onConnect: (client) => client.query(SESSION_SETTINGS),
  });
  return new DataSource(options).initialize();
}

export async function connectUnhurried(url: string): Promise<DataSource> {
  const options = await optionsFor(url, {
    max: 2,
    Client: CopyingClient,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it, though its types say void.
    onConnect: (client) => client.query(UNHURRIED_SESSION),
  });
  return new DataSource(options).initialize();
}

/** Applies pending migrations in one transaction. Nodes that start together take turns. */
export async function migrate(url: string): Promise<void> {
  const dataSource = await new DataSource({
    ...(await optionsFor(url, { max: 2 })),
    entities: [],
  }).initialize();
  try {
    await dataSource.createQueryRunner().query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    await dataSource.runMigrations({ transaction: 'all' });
  } finally {
    await dataSource.destroy();
  }
}
