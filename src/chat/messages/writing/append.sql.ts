import { ListeningBot } from '../../conversations/conversation-events.js';
import { Conversation } from '../../conversations/conversation.entity.js';
import { opaque, prepared, ROW_BY_ROW } from '../../../platform/database/statement.js';

const ids = (position: number): string => opaque(position, 'uuid[]');

export type OpenConversation = Pick<
  Conversation,
  | 'id'
  | 'organisationId'
  | 'type'
  | 'visibility'
  | 'name'
  | 'isArchived'
  | 'isHostedDm'
  | 'mirrorOf'
  | 'lastMsgIndex'
  | 'changedAt'
  | 'botExchange'
>;

export interface Present extends ListeningBot {
  conversationId: string;
  isBot: boolean;
  /** Set for a hosted bot that is switched on. */
  answersPeople: boolean;
  takesWebhooks: boolean;
}

export const LOCK_CONVERSATIONS = prepared<OpenConversation>(
  'lock-conversations',
  `SELECT id, organisation_id AS "organisationId", type, visibility, name, last_msg_index AS "lastMsgIndex",
          changed_at AS "changedAt", bot_exchange AS "botExchange", is_archived AS "isArchived",
          is_hosted_dm AS "isHostedDm", mirror_of AS "mirrorOf"
   FROM conversations WHERE id = ANY (${ids(1)}) ORDER BY id FOR NO KEY UPDATE`,
);

/**
 * The conversations' bots, and those of the people $2 who are members. It is a statement of its own because
 * the locking one sees the members as they were before it waited, such as a bot that was just removed.
 */
export const READ_MEMBERS = prepared<Present>(
  'read-members-for-append',
  `SELECT conversation_id AS "conversationId", member_id AS id, true AS "isBot", bot.*
   FROM members CROSS JOIN LATERAL (
     SELECT to_json(event_types) AS "eventTypes", is_active AND delivery_mode = 'hosted' AS "answersPeople",
            delivery_mode = 'webhook' AS "takesWebhooks"
     FROM bots WHERE id = member_id ${ROW_BY_ROW}) bot
   WHERE conversation_id = ANY (${ids(1)}) AND member_type = 'bot'
   UNION ALL
   SELECT conversation_id, member_id, false, '[]', false, false
   FROM members WHERE conversation_id = ANY (${ids(1)}) AND member_id = ANY (${ids(2)})`,
);

export interface ThreadPlace {
  id: string;
  conversationId: string;
  rootId: string;
  /** The author of the root, when that is a person. */
  starterId: string | null;
}

export const READ_ROOTS = prepared<ThreadPlace>(
  'read-thread-roots',
  `SELECT id, conversation_id AS "conversationId", coalesce(parent_message_id, id) AS "rootId",
          CASE WHEN parent_message_id IS NOT NULL
                 THEN (SELECT author_id FROM messages WHERE id = m.parent_message_id AND author_type = 'user')
               WHEN author_type = 'user' THEN author_id END AS "starterId"
   FROM messages m WHERE id = ANY (${ids(1)})`,
);

/** $1 the messages; $2 their conversations as they stand afterwards, and $3 the ids of those. */
export const INSERT_MESSAGES = prepared(
  'insert-messages',
  `WITH advanced AS (
     UPDATE conversations c SET last_msg_index = n."lastMsgIndex", changed_at = n."changedAt", bot_exchange = n."botExchange"
     FROM json_to_recordset($2) AS n (id uuid, "lastMsgIndex" integer, "changedAt" timestamptz, "botExchange" jsonb)
     WHERE c.id = n.id AND c.id = ANY (${ids(3)})
   )
   INSERT INTO messages (
     id, conversation_id, msg_index, parent_message_id, author_id, author_type, author_name, display_name,
     display_avatar_url, via, nonce, text, metadata_json, mentions, attachments, system_type, system_data, card, is_silent, is_sealed, created_at,
     modified_at, reaction_count, is_deleted)
   SELECT m.*, m."createdAt", 0, false FROM json_to_recordset($1) AS m (
     id uuid, "conversationId" uuid, "msgIndex" integer, "parentMessageId" uuid, "authorId" uuid, "authorType" text, "authorName" text,
     "displayName" text, "displayAvatarUrl" text, via text, nonce text, text text, "metadataJson" text, mentions uuid[], attachments json,
     "systemType" text, "systemData" json, card jsonb, "isSilent" boolean, "isSealed" boolean, "createdAt" timestamptz)`,
);

/** $1 names a thread's root once for each new reply. */
export const COUNT_REPLIES = prepared(
  'count-replies',
  `UPDATE messages SET reply_count = reply_count + cardinality(array_positions(${ids(1)}, id))
   WHERE id = ANY (${ids(1)})`,
);
