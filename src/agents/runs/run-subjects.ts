import { In } from 'typeorm';
import { loadThreads } from '../../chat/messages/threads.js';
import { Subject } from '../../people/notifications/notification-subjects.js';
import { Queryable } from '../../platform/database/statement.js';
import { AgentRun } from './agent-run.entity.js';

/** A finished run has no title, and waits for nobody. */
export async function runSubjects(db: Queryable, _readerId: string, ids: string[]): Promise<Subject[]> {
  const runs = await db.manager.find(AgentRun, {
    where: { id: In(ids) },
    select: { id: true, messageId: true },
  });
  const threadOf = await loadThreads(db, runs);
  return runs.map(({ id, messageId }) => ({
    id,
    messageId,
    threadId: threadOf(messageId),
    resolvedAt: null,
  }));
}
