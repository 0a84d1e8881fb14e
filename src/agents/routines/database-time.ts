import { prepared } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';

const NOW = prepared<{ now: Date }>('routine-time', 'SELECT clock_timestamp() AS now');

/** Nodes' clocks differ, and it is the database's that makes a lane due. */
export async function databaseTime(tx: Tx): Promise<Date> {
  return (await tx.run(NOW, []))[0]!.now;
}
