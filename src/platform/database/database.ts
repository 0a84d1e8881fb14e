import type { Pool, PoolClient } from 'pg';
import { DataSource, EntityManager } from 'typeorm';
import { StatementClient } from './clients.js';
import { isDeadlock } from './failures.js';
import { prepared, Queryable, Statement } from './statement.js';
import { Tx } from './transaction.js';

const MOST_ATTEMPTS = 4;
const BEGIN = prepared('begin', 'BEGIN');

export class Database implements Queryable {
  readonly manager: EntityManager;
  readonly pool: Pool;

  constructor(
    private readonly dataSource: DataSource,
    readonly url: string,
  ) {
    this.manager = dataSource.manager;
    this.pool = (dataSource.driver as unknown as { master: Pool }).master;
  }

  async run<Result>(statement: Statement<Result>, values: unknown[]): Promise<Result[]> {
    const client = (await this.pool.connect()) as PoolClient & StatementClient;
    try {
      const rows = await client.run(statement, values);
      client.release();
      return rows;
    } catch (error) {
      // The connection may be the cause, so the pool makes another.
      client.release(true);
      throw error;
    }
  }

  /** Commits all of `work` or none of it, and starts it over after a deadlock. */
  async transaction<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.attempt(work);
      } catch (error) {
        if (!isDeadlock(error) || attempt === MOST_ATTEMPTS) throw error;
      }
    }
  }

  private async attempt<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    const runner = this.dataSource.createQueryRunner();
    const tx = new Tx(runner.manager, (await runner.connect()) as StatementClient);
    // TypeORM's `startTransaction` would wait for the answer to BEGIN. Sending BEGIN together with the first statement
    // saves that round trip, so TypeORM is only told that a transaction is open.
    Object.assign(runner, { isTransactionActive: true });
    tx.dispatch(BEGIN, []);
    try {
      let result: Result;
      try {
        result = await work(tx);
        for (const step of tx.lastSteps) await step();
      } catch (error) {
        await tx.settleDispatched();
        throw error;
      }
      await tx.commit();
      for (const action of tx.onCommit) action();
      return result;
    } catch (error) {
      // A rollback fails only on a lost connection, which has rolled back by itself.
      await runner.query('ROLLBACK').catch(() => undefined);
      throw error;
    } finally {
      await runner.release();
    }
  }
}
