import { prepared } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';

const EVENTS_AT_ONCE = 2000;

/** An event's data, with the values of `blanks` in those of their fields that it has. */
const blanked = (blanks: object): string =>
  `(SELECT json_object_agg(key, coalesce('${JSON.stringify(blanks)}'::json -> key, value)) FROM json_each(data))`;

/** Other events hold a comment on the message's card, or the value of one of its buttons. */
const ERASE_MESSAGE = prepared(
  'erase-message-from-events',
  `UPDATE event_payloads SET data = CASE WHEN type IN ('MESSAGE_CREATED', 'MESSAGE_UPDATED')
     THEN (data::jsonb || '{"text": "", "attachments": [], "mentions": [], "is_deleted": true}')::json
     ELSE ${blanked({ comment: '', value: '' })} END
   WHERE message_id = $1`,
);

const ERASE_ACTOR = prepared<{ id: string }>(
  'erase-actor-from-events',
  `WITH chunk AS (
     SELECT id, actor_id FROM event_payloads WHERE id > $2 ORDER BY id LIMIT ${EVENTS_AT_ONCE}
   ), erased AS (
     UPDATE event_payloads SET data = ${blanked({ author_name: '', text: '', comment: '', value: '', values: {} })}
     WHERE id = ANY (ARRAY(SELECT id FROM chunk WHERE actor_id = $1))
   )
   SELECT id FROM chunk ORDER BY id OFFSET ${EVENTS_AT_ONCE - 1}`,
);

export async function eraseMessageFromEvents(tx: Tx, messageId: string): Promise<void> {
  await tx.run(ERASE_MESSAGE, [messageId]);
}

/** Erases a person's name and words from the next events after `afterId`. Gives the id to go on from, if more follow. */
export async function erasePersonFromEvents(
  tx: Tx,
  userId: string,
  afterId: string,
): Promise<string | undefined> {
  return (await tx.run(ERASE_ACTOR, [userId, afterId]))[0]?.id;
}
