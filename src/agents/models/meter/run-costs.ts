import { cappedSum } from '../../../bots/registry/spend/spend.sql.js';
import { prepared, Queryable } from '../../../platform/database/statement.js';

const READ = prepared<{ id: string; cost: number }>(
  'read-metered-run-costs',
  `SELECT agent_run_id AS id, ${cappedSum('sum(cost_micro_cents)')} AS cost
   FROM model_calls WHERE agent_run_id = ANY ($1) GROUP BY agent_run_id`,
);

/** What each run's model calls cost. It is summed when read, so that the meter never waits for a run's lock. */
export async function meteredCostsOf(db: Queryable, runs: { id: string }[]): Promise<Map<string, number>> {
  return new Map((await db.run(READ, [runs.map(({ id }) => id)])).map(({ id, cost }) => [id, cost]));
}
