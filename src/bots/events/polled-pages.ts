import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Batcher } from '../../platform/batcher.js';
import { byId, distinct } from '../../platform/collections.js';
import { Database } from '../../platform/database/database.js';
import { Queryable, Statement } from '../../platform/database/statement.js';
import { MOST_PAGE_BYTES } from '../../platform/paging.js';
import { Cursor } from './cursor.js';
import { PolledLog, READ_PAYLOADS, READ_VERSIONS } from './event-reading.sql.js';
import { PolledEvent } from './event.dto.js';

/** Each read may bring a full page, and a round holds them all in memory. */
const READS_AT_ONCE = 16;
const CACHE_BYTES = 4 * 1024 * 1024;

interface Read {
  statement: Statement<PolledLog>;
  values: unknown[];
  limit: number;
}

interface Entry {
  seq: number;
  id: string;
}

interface Payload {
  id: string;
  /** Names the transaction that last wrote it, so an erasure changes it. */
  version: string;
  /** A `PolledEvent` without a cursor. */
  json: string;
  bytes: number;
}

type Payloads = Map<string, Payload>;

export interface PolledPage {
  log: PolledLog;
  events: { seq: number; payload: Payload }[];
  /** Set when more follows. */
  endsAt?: Cursor;
}

function entriesOf(log?: PolledLog): Entry[] {
  const words = log?.entries?.split(' ') ?? [];
  const entries: Entry[] = [];
  for (let at = 0; at < words.length; at += 2) entries.push({ seq: Number(words[at]), id: words[at + 1]! });
  return entries;
}

/**
 * One message can wake a crowd of readers. Their reads share a transaction, so that they leave the pool to sends and
 * remember their cursors with one fsync. Its payload is read and rendered once for all of them. Each round still checks
 * a cached payload's version in the database, so nothing erased is served again, on any number of nodes.
 */
@Injectable()
export class PolledPages {
  private readonly rounds = new Batcher<Read, PolledPage | undefined>(
    { roundsAtOnce: 2, size: READS_AT_ONCE },
    (reads) => this.readTogether(reads),
  );

  private readonly cache = new LRUCache<string, Payload>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes,
  });

  constructor(private readonly database: Database) {}

  /** Gives nothing to a reader that has lost its right to read. */
  read(read: Read): Promise<PolledPage | undefined> {
    return this.rounds.add(read);
  }

  private async readTogether(reads: Read[]): Promise<(PolledPage | undefined)[]> {
    const readAll = (db: Queryable): Promise<PolledLog[][]> =>
      Promise.all(reads.map(({ statement, values }) => db.run(statement, values)));
    const logs = await (reads.length > 1 ? this.database.transaction(readAll) : readAll(this.database));
    const entries = logs.map(([log]) => entriesOf(log));
    const ids = distinct(entries.flat().map(({ id }) => id));
    const payloads = await this.stillCurrent(ids);
    if (reads.length > 1) await this.readMissing(payloads, ids);
    return Promise.all(
      logs.map(
        async ([log], index) => log && this.pageOf(log, entries[index]!, reads[index]!.limit, payloads),
      ),
    );
  }

  private async pageOf(
    log: PolledLog,
    entries: Entry[],
    limit: number,
    payloads: Payloads,
  ): Promise<PolledPage> {
    const wanted = entries.slice(0, limit);
    await this.readMissing(
      payloads,
      wanted.map(({ id }) => id),
    );
    const events: PolledPage['events'] = [];
    let bytes = 0;
    for (const { seq, id } of wanted) {
      const payload = payloads.get(id);
      if (!payload || bytes >= MOST_PAGE_BYTES) break;
      events.push({ seq, payload });
      bytes += payload.bytes;
    }
    // A page passes at least one entry, even one whose payload was pruned a moment ago.
    const last = events.length < entries.length ? entries[Math.max(0, events.length - 1)] : undefined;
    return { log, events, endsAt: last && { seq: last.seq, eventId: last.id } };
  }

  /** Those of the cached payloads that the database still has unchanged. */
  private async stillCurrent(ids: string[]): Promise<Payloads> {
    const cached = byId(distinct(ids.map((id) => this.cache.get(id))));
    const stored = cached.size > 0 ? await this.database.run(READ_VERSIONS, [[...cached.keys()]]) : [];
    for (const { id, version } of stored) if (cached.get(id)?.version !== version) cached.delete(id);
    return cached;
  }

  /** Reads no more than a page of them. */
  private async readMissing(payloads: Payloads, ids: string[]): Promise<void> {
    const missing = ids.filter((id) => !payloads.has(id));
    const rows = missing.length > 0 ? await this.database.run(READ_PAYLOADS, [missing]) : [];
    for (const { id, version, type, createdAt, data } of rows) {
      const event: PolledEvent = {
        event_id: id,
        event_type: type,
        created_at: createdAt,
        payload_json: data,
      };
      const payload = { id, version, json: JSON.stringify(event), bytes: Buffer.byteLength(data) };
      payloads.set(id, payload);
      this.cache.set(id, payload);
    }
  }
}
