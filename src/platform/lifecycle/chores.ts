import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { Log } from '../log.js';

const PRUNE_CHUNK = 2000;

/** Answering `true` means that more is waiting, and the work runs again at once. */
type Work = () => Promise<boolean | void>;

/** Recurring background work. Every node runs it, so each piece claims its rows with SKIP LOCKED. */
@Injectable()
export class Chores {
  private readonly chores: { name: string; intervalMs: number; work: Work }[] = [];
  private readonly stopping: AbortController = new AbortController();
  private loops: Promise<void>[] = [];

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  every(intervalMs: number, name: string, work: Work): void {
    this.chores.push({ name, intervalMs, work });
  }

  cleanUp(name: string, work: Work): void {
    this.every(this.settings.cleanupIntervalSeconds * 1000, name, work);
  }

  /** Deletes the rows that meet an SQL condition, in chunks that hold no lock for long. */
  prune(table: string, condition: string, orderBy?: string): void {
    this.cleanUp(`prune ${table}`, async () => {
      const { rowCount } = await this.database.pool.query(
        `DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
           SELECT ctid FROM ${table} WHERE ${condition} ${orderBy ? `ORDER BY ${orderBy}` : ''}
           LIMIT ${PRUNE_CHUNK} FOR UPDATE SKIP LOCKED))`,
      );
      return rowCount === PRUNE_CHUNK;
    });
  }

  start(): void {
    this.loops = this.chores.map(({ name, intervalMs, work }) => this.repeat(name, intervalMs, work));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.loops);
  }

  private async repeat(name: string, intervalMs: number, work: Work): Promise<void> {
    // A signal of its own, because Node warns about many listeners on one.
    const signal = AbortSignal.any([this.stopping.signal]);
    while (!signal.aborted) {
      const more = await work().catch((error: unknown) =>
        this.log.warn('A chore failed', error, { chore: name }),
      );
      if (!more) await sleep(intervalMs, undefined, { signal }).catch(() => undefined);
    }
  }
}
