import { SubscribableEvent } from '../../bots/registry/bot.entity.js';
import { BOTS_SQL } from '../../bots/registry/bots.sql.js';
import { prepared, Queryable } from '../../platform/database/statement.js';

export interface ListeningBot {
  id: string;
  eventTypes: SubscribableEvent[];
}

const BOTS_IN = prepared<ListeningBot>(
  'bots-in-conversation',
  `SELECT b.id, b.event_types AS "eventTypes" FROM members m JOIN ${BOTS_SQL} b ON b.id = m.member_id
   WHERE m.conversation_id = $1 AND m.member_type = 'bot'`,
);

/** The bots that want this kind of event, without the one that caused it. */
export function subscribersAmong(
  bots: ListeningBot[],
  type: SubscribableEvent,
  actorId: string | null,
): string[] {
  return bots.filter(({ id, eventTypes }) => id !== actorId && eventTypes.includes(type)).map(({ id }) => id);
}

/** The conversation is locked, so its members cannot change before the commit. */
export async function subscribersOf(
  db: Queryable,
  conversationId: string,
  type: SubscribableEvent,
  actorId: string | null,
): Promise<string[]> {
  return subscribersAmong(await db.run(BOTS_IN, [conversationId]), type, actorId);
}
