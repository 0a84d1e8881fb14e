import { prepared } from '../../platform/database/statement.js';

/** $1 the notifications, as JSON. */
export const INSERT_NOTIFICATIONS = prepared(
  'insert-notifications',
  `INSERT INTO notifications (
     id, user_id, type, facts, bot_id, conversation_id, target_id, msg_index, awaits_mail, created_at)
   SELECT * FROM json_to_recordset($1) AS n (
     id uuid, "userId" uuid, type text, facts jsonb, "botId" uuid, "conversationId" uuid, "targetId" uuid,
     "msgIndex" integer, "awaitsMail" boolean, "createdAt" timestamptz)`,
);

/** $1 a person, $2 a conversation, $3 the index read; $4 whether only one thread was, and $5 which, or null for none. */
export const READ_WITH_MESSAGES = prepared(
  'read-notifications-with-messages',
  `UPDATE notifications SET read_at = now()
   WHERE user_id = $1 AND conversation_id = $2 AND msg_index <= $3 AND read_at IS NULL
     AND (NOT $4 OR facts ->> 'threadId' IS NOT DISTINCT FROM $5)`,
);
