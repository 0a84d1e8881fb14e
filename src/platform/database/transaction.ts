import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { EntityManager, FindOptionsWhere, ObjectType } from 'typeorm';
import { StatementClient } from './clients.js';
import { insertRow, selectRows, updateRow } from './row-statements.js';
import { newId, newIdAfter, Row } from './row.js';
import { prepared, Queryable, Statement } from './statement.js';

const COMMIT = prepared('commit', 'COMMIT');
const LOCK_NAME = prepared('lock-name', 'SELECT pg_advisory_xact_lock(hashtextextended($1, 0))');

export type Changes = Record<string, { from: unknown; to: unknown }>;

/** The values that are given and differ from `before`. */
export function changesOf<Entity extends object>(before: Entity, values: Partial<Entity>): Changes {
  const given = Object.entries(values).map(
    ([key, to]) => [key, { from: before[key as keyof Entity], to }] as const,
  );
  return Object.fromEntries(
    given.filter(([, { from, to }]) => to !== undefined && !isDeepStrictEqual(from, to)),
  );
}

/**
 * One use case's transaction. Inside it, use no other connection and do no other I/O: it may run again
 * after a deadlock, and a second connection can starve the pool.
 *
 * Lock order: idempotency key, organisation, person, bot, the end of a list, conversation, task, run,
 * approver, approval, message, file, event counters, work lanes; several of one kind by id.
 */
export class Tx implements Queryable {
  readonly lastSteps: (() => Promise<void>)[] = [];
  readonly onCommit: (() => void)[] = [];

  private readonly dispatched: Promise<unknown>[] = [];
  private failure?: unknown;

  constructor(
    readonly manager: EntityManager,
    private readonly client: StatementClient,
  ) {}

  async run<Result>(statement: Statement<Result>, values: unknown[]): Promise<Result[]> {
    // Holding the socket back until the next tick lets statements that are issued together leave in one packet.
    const { stream } = this.client.connection;
    stream.cork();
    process.nextTick(() => stream.uncork());
    try {
      return await this.client.run(statement, values);
    } catch (error) {
      // Those that left together with a failed statement fail only because of it, and may be the first to be awaited.
      throw (this.failure ??= error);
    }
  }

  /** Sends a write without waiting for it. Later statements see it, and its failure fails the transaction. */
  dispatch(statement: Statement<unknown>, values: unknown[]): void {
    const written = this.run(statement, values);
    written.catch(() => undefined);
    this.dispatched.push(written);
  }

  /**
   * Waits for the dispatched writes. If one failed, later statements failed only because of it, so its error is the
   * one to report.
   */
  async settleDispatched(): Promise<void> {
    await Promise.all(this.dispatched);
  }

  /** Does not wait for the last writes' answers: if PostgreSQL refuses one, it makes the COMMIT a rollback. */
  async commit(): Promise<void> {
    const written = this.settleDispatched();
    // A write that the driver could not even send has failed by then. PostgreSQL would commit without it.
    await (this.client.pipeline ? Promise.race([written, nextTurn()]) : written);
    await Promise.all([written, this.run(COMMIT, [])]);
  }

  async lock<Entity extends object>(
    entity: ObjectType<Entity>,
    where: FindOptionsWhere<Entity> | FindOptionsWhere<Entity>[],
  ): Promise<Entity | null> {
    if (Object.keys(where).length === 1 && 'id' in where && typeof where.id === 'string')
      return (await selectRows(this, entity, 'lock', where.id))[0] ?? null;
    return this.manager.findOne(entity, { where, lock: { mode: 'for_no_key_update' } });
  }

  /** Takes a lock on a name until the commit. It is for things that have no row to lock. */
  async lockName(name: string): Promise<void> {
    await this.run(LOCK_NAME, [name]);
  }

  async insert<Entity extends Row>(
    entity: new () => Entity,
    values: Omit<Entity, keyof Row> & Partial<Row>,
  ): Promise<Entity> {
    const row = Object.assign(new entity(), { id: newId(), createdAt: new Date() }, values);
    await insertRow(this, row);
    return row;
  }

  /**
   * Inserts at the end of a list that is paged oldest first. The writers of one owner's list take turns, so ids
   * rise in commit order: a row that committed late with a lower id would lie behind a reader's cursor.
   */
  async insertLast<Entity extends Row>(
    entity: new () => Entity,
    listOwnerId: string,
    values: Omit<Entity, keyof Row>,
  ): Promise<Entity> {
    await this.lockName(`${entity.name} ${listOwnerId}`);
    const newestFirst = this.manager.createQueryBuilder(entity, 'listed').orderBy('listed.id', 'DESC');
    const last = await newestFirst.select('listed.id').limit(1).getOne();
    return this.insert(entity, { ...values, id: newIdAfter(last?.id) });
  }

  /** Writes the values that differ to the database and to `row`, which the caller has locked. */
  async update<Entity extends Row>(row: Entity, values: Partial<Entity>): Promise<Changes> {
    const changes = changesOf(row, values);
    const changed = Object.entries(changes).map(([key, { to }]) => [key, to] as const);
    if (changed.length > 0) await updateRow(this, row, Object.fromEntries(changed));
    Object.assign(row, Object.fromEntries(changed));
    return changes;
  }

  beforeCommit(step: () => Promise<void>): void {
    this.lastSteps.push(step);
  }

  afterCommit(action: () => void): void {
    this.onCommit.push(action);
  }
}
