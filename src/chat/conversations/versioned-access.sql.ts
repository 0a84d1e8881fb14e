import { opaque, prepared, ROW_BY_ROW } from '../../platform/database/statement.js';
import { ConversationAccess } from './conversation-access.js';

export interface VersionedAccess extends ConversationAccess {
  /** Changes whenever the history does. It joins the last message's index to the time of the last change. */
  version: string;
}

/**
 * Gives one row, in order, for each pair of a conversation in $1 and a bot in $2. An unknown conversation's row has no
 * version.
 */
export const READ_ACCESS = prepared<VersionedAccess>(
  'read-history-access',
  `SELECT c.*, EXISTS (SELECT FROM members WHERE conversation_id = asked.id AND member_id = asked.bot_id ${ROW_BY_ROW}) AS "isMember"
   FROM unnest(${opaque(1, 'uuid[]')}, ${opaque(2, 'uuid[]')}) WITH ORDINALITY AS asked (id, bot_id, position)
   LEFT JOIN LATERAL (
     SELECT organisation_id AS "organisationId", visibility, last_msg_index || ' ' || changed_at::text AS version
     FROM conversations WHERE id = asked.id ${ROW_BY_ROW}) c ON true
   ORDER BY position`,
);
