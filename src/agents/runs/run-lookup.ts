import { Bot } from '../../bots/registry/bot.entity.js';
import { LockedMessage, lockMessageIn } from '../../chat/messages/message-lookup.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Tx } from '../../platform/database/transaction.js';
import { conflict } from '../../platform/errors.js';
import { AgentRun } from './agent-run.entity.js';
import { isTerminal } from './run-status.js';

/** A run and its message, read under their conversation's lock. The bot is not locked. */
export interface LockedRun extends LockedMessage {
  run: AgentRun;
  bot: Bot;
}

/**
 * Locks the run's conversation and reads the run again, since it may have changed during the wait. Only the ids of the
 * copy passed in are used.
 */
export async function lockRun(
  tx: Tx,
  { id, botId, conversationId, messageId }: AgentRun,
): Promise<LockedRun> {
  const [locked, run, bot] = await Promise.all([
    lockMessageIn(tx, conversationId, messageId),
    readRow(tx, AgentRun, id),
    readRow(tx, Bot, botId),
  ]);
  return { ...locked, run, bot };
}

export function requireWorking({ status }: AgentRun): void {
  if (isTerminal(status)) throw conflict(`The run has ended as ${status}, and no longer changes.`);
}
