import { Member } from '../conversations/member.entity.js';
import { EventLog, NewEvent } from '../events/event-log.js';
import { Tx } from '../platform/database/transaction.js';

/** Tells a bot what happened to its task or run, unless it has left the conversation, which is locked. */
export async function tellBot(tx: Tx, events: EventLog, botId: string, event: NewEvent): Promise<void> {
  const { conversationId, actorId } = event;
  if (!(await tx.manager.existsBy(Member, { conversationId, memberId: botId }))) return;
  const data = { conversation_id: conversationId, user_id: actorId ?? '', ...event.data };
  events.record(tx, { ...event, data }, [botId]);
}
