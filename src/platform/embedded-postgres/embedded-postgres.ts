import { chmodSync, mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { StartError } from '../config/start-error.js';
import { isOutage } from '../database/failures.js';
import { Cluster } from './cluster.js';

const OWNER_LOCK = 7_204_002;
const RETRY_MS = 200;
const MOST_RETRIES = 600;

/**
 * The PostgreSQL server in a data folder. Whoever holds an advisory lock in it owns it, and stops it at
 * the end. The lock dies with its process, so a server left behind by `kill -9` is adopted by the next start.
 */
export class EmbeddedPostgres {
  url!: string;
  private ownership?: pg.Client;
  private closing: boolean = false;

  private constructor(private readonly cluster: Cluster) {}

  static async open(dataDir: string): Promise<EmbeddedPostgres> {
    const firstMade = mkdirSync(dataDir, { recursive: true });
    // The database's user must pass through, but only a folder made here is ours to open up.
    if (firstMade) chmodSync(dataDir, 0o711);
    const postgres = new EmbeddedPostgres(new Cluster(dataDir));
    await postgres.join();
    return postgres;
  }

  get isOwner(): boolean {
    return this.ownership !== undefined;
  }

  get movedTo(): string | undefined {
    return this.cluster.movedTo;
  }

  /** Starts the server again, at the same address, whenever it dies. */
  supervise(onFailure: (error: unknown) => void): void {
    this.ownership?.once('end', () => {
      if (!this.closing) this.join().then(() => this.supervise(onFailure), onFailure);
    });
  }

  async close(): Promise<void> {
    this.closing = true;
    if (!this.ownership) return;
    await this.cluster.stop();
    await this.ownership.end();
  }

  private async join(): Promise<void> {
    const client = await this.connect();
    const { rows } = await client.query<{ owned: boolean }>('SELECT pg_try_advisory_lock($1) AS owned', [
      OWNER_LOCK,
    ]);
    this.ownership = rows[0]?.owned ? client : undefined;
    if (!this.ownership) await client.end();
  }

  private async connect(): Promise<pg.Client> {
    for (let retries = 0; retries < MOST_RETRIES; retries++) {
      if (!this.cluster.url()) await this.startUnlessRaced();
      this.url = this.cluster.url() ?? this.url;
      const client = new pg.Client({ connectionString: this.url }).on('error', () => undefined);
      try {
        await client.connect();
        return client;
      } catch (error) {
        // A server that is starting or stopping refuses for a moment.
        if (!isOutage(error)) throw error;
        await sleep(RETRY_MS);
      }
    }
    throw new StartError('The embedded PostgreSQL runs but accepts no connection.');
  }

  private async startUnlessRaced(): Promise<void> {
    try {
      await this.cluster.start(this.url ? Number(new URL(this.url).port) : undefined);
    } catch (error) {
      if (!this.cluster.url()) throw error;
    }
  }
}
