import { In } from 'typeorm';
import { Message } from '../../chat/messages/message.entity.js';
import { loadThreads } from '../../chat/messages/threads.js';
import { Subject } from '../../people/notifications/notification-subjects.js';
import { distinct } from '../../platform/collections.js';
import { Queryable } from '../../platform/database/statement.js';
import { AgentRun } from './agent-run.entity.js';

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
