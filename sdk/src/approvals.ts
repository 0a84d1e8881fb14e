import { pause } from './backoff.js';
import type { Connection } from './connection.js';
import { BotyardError, hasStatus } from './errors.js';
import { currentTurn } from './receiving/dispatcher.js';
import type { Approval } from './wire/objects.js';

/** The server holds at most 50 requests of one bot open, and the poll for events must always find room. */
const MOST_LONG_POLLS = 20;
/** Past that, all waits together look no more often than this. */
const LOOK_EVERY_MS = 100;

const waitsOn = new WeakMap<Connection, number>();

export type ActionOutcome<Result> =
  | { status: 'done'; result: Result }
  /** An earlier attempt began the action, and then crashed or threw. It may or may not have taken effect. */
  | { status: 'unknown' }
  /** The action did not run, because there is no approval. */
  | { status: Exclude<Approval['status'], 'approved'> };

/** A person may take hours, so the wait holds up neither its conversation nor a bot that is stopping. */
export async function awaitDecision(
  connection: Connection,
  id: string,
  signal?: AbortSignal,
): Promise<Approval> {
  const turn = currentTurn.getStore();
  turn?.stepAside();
  const either = AbortSignal.any([signal, turn?.handedOver].filter((one) => one !== undefined));
  const countWaits = (change: number): number => {
    waitsOn.set(connection, (waitsOn.get(connection) ?? 0) + change);
    return waitsOn.get(connection)!;
  };
  const mayLongPoll = countWaits(1) <= MOST_LONG_POLLS;
  const input = { path: [id], query: { wait: mayLongPoll ? 30 : 0 }, signal: either, patienceMs: Infinity };
  try {
    for (;;) {
      if (!mayLongPoll) await pause(waitsOn.get(connection)! * LOOK_EVERY_MS, either);
      const { approval } = await connection.call('GET /bot/approvals/{id}', input);
      if (approval.status !== 'pending') return approval;
    }
  } catch (error) {
    if (signal?.aborted || !either.aborted) throw error;
    // Status 0 counts as an outage, which leaves the event unfinished and its run working.
    throw new BotyardError('This copy of the bot has stopped. The next one waits on.', 0, 'handed_over');
  } finally {
    countWaits(-1);
  }
}

export async function useApproval<Result>(
  connection: Connection,
  { id, status }: Approval,
  action: () => Result | Promise<Result>,
): Promise<ActionOutcome<Result>> {
  if (status !== 'approved') return { status };
  const results = currentTurn.getStore()?.results;
  if (results?.has(id)) return { status: 'done', result: results.get(id) as Result };
  try {
    // A random idempotency key covers a lost answer. One made from the event would let a rerun act again.
    await connection.call('POST /bot/approvals/{id}/use', { path: [id] });
  } catch (error) {
    if (hasStatus(error, 409)) return { status: 'unknown' };
    throw error;
  }
  const result = await action();
  results?.set(id, result);
  return { status: 'done', result };
}
