import { In } from 'typeorm';
import { Bot } from '../../bots/registry/bot.entity.js';
import { hasMember } from '../../chat/conversations/conversation-access.js';
import { LockedMessage, lockMessageIn } from '../../chat/messages/message-lookup.js';
import { Message } from '../../chat/messages/message.entity.js';
import { loadThreads } from '../../chat/messages/threads.js';
import { Subject } from '../../people/notifications/notification-subjects.js';
import { distinct } from '../../platform/collections.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { conflict } from '../../platform/errors.js';
import { AgentRun, isTerminal } from './agent-run.entity.js';

/** A run and its message, read under their conversation's lock. The bot is not locked. */
export interface LockedRun extends LockedMessage {
  run: AgentRun;
  bot: Bot;
}

/** Locks the run's conversation and reads the run again, since it may have changed during the wait. */
export async function lockRun(
  tx: Tx,
  { id, botId, conversationId, messageId }: Pick<AgentRun, 'id' | 'botId' | 'conversationId' | 'messageId'>,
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

/**
 * Whether a person may read what a run passed to its tools and got back: its requester and its bot's owner may. That
 * repeats what was written, so the owner reads nothing of a colleague's sealed DM.
 */
export async function mayReadDetails(
  db: Queryable,
  userId: string,
  { botId, conversationId, messageId, triggerMessageId, routineUserId }: AgentRun,
): Promise<boolean> {
  const { manager } = db;
  if (routineUserId === userId) return true;
  if (triggerMessageId && (await manager.existsBy(Message, { id: triggerMessageId, authorId: userId })))
    return true;
  if (!(await manager.existsBy(Bot, { id: botId, ownerUserId: userId }))) return false;
  if (await hasMember(db, conversationId, userId)) return true;
  return manager.existsBy(Message, { id: messageId, isSealed: false });
}

/** A run is for the author of its message, or the person of its routine. One that a webhook set off is the owner's. */
export async function isRequester(
  db: Queryable,
  userId: string,
  { botId, triggerMessageId, routineUserId }: AgentRun,
): Promise<boolean> {
  const askerId = triggerMessageId
    ? (await readRow(db, Message, triggerMessageId)).authorId
    : (routineUserId ?? botId);
  return askerId === botId
    ? db.manager.existsBy(Bot, { id: botId, ownerUserId: userId })
    : askerId === userId;
}

/** A finished run has no title, and waits for nobody. */
export async function runSubjects(db: Queryable, readerId: string, ids: string[]): Promise<Subject[]> {
  const runs = await db.manager.find(AgentRun, {
    where: { id: In(ids) },
    select: { id: true, messageId: true, triggerMessageId: true },
  });
  const threadOf = await loadThreads(db, runs);
  const asks = await db.manager.find(Message, {
    where: { id: In(distinct(runs.map(({ triggerMessageId }) => triggerMessageId))), authorId: readerId },
    select: { id: true },
  });
  const askIds = new Set<string | null>(asks.map(({ id }) => id));
  return runs.map(({ id, messageId, triggerMessageId }) => ({
    id,
    messageId,
    threadId: threadOf(messageId),
    resolvedAt: null,
    isUnasked: !askIds.has(triggerMessageId),
  }));
}
