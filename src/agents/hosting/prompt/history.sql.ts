// A prompt's history is read anew for each model call, and TypeORM would take longer over its rows than all else.
import { Message } from '../../../chat/messages/message.entity.js';
import { opaque, prepared, Queryable, ROW_BY_ROW } from '../../../platform/database/statement.js';
import { AgentRun } from '../../runs/agent-run.entity.js';
import { EarlierRun, ReadMessage } from './parts.js';

/** What each range's `$1` is compared with. */
const RANGES = {
  conversation: 'conversation_id = $1',
  topLevel: 'conversation_id = $1 AND parent_message_id IS NULL',
  replies: 'conversation_id = $1 AND parent_message_id IS NOT NULL',
  thread: 'parent_message_id = $1',
};

export type MessageRange = keyof typeof RANGES;

export type EarlierMessage = ReadMessage &
  Pick<Message, 'conversationId' | 'parentMessageId' | 'systemType' | 'card' | 'isDeleted'>;

/** The last messages of a conversation or a thread that lie between two indexes, newest first. */
export function readEarlierMessages(
  db: Queryable,
  range: MessageRange,
  id: string,
  { after, before, limit }: { after: number; before: number; limit: number },
): Promise<EarlierMessage[]> {
  const statement = prepared<EarlierMessage>(
    `earlier-messages-${range}`,
    `SELECT id, conversation_id AS "conversationId", msg_index AS "msgIndex", parent_message_id AS "parentMessageId",
            author_id AS "authorId", author_type AS "authorType", author_name AS "authorName", via, text,
            metadata_json AS "metadataJson", attachments, system_type AS "systemType", card, is_deleted AS "isDeleted",
            created_at AS "createdAt"
     FROM messages WHERE ${RANGES[range]} AND msg_index > $2 AND msg_index < $3
     ORDER BY msg_index DESC LIMIT ${opaque(4, 'integer')}`,
  );
  return db.run(statement, [id, after, before, limit]);
}

/** $1 the runs, and $2 the time as of which they are read. */
export const READ_EARLIER_RUNS = prepared<
  EarlierRun['run'] & Pick<AgentRun, 'id' | 'messageId'> & Pick<EarlierRun, 'isUnderWay' | 'hosted'>
>(
  'earlier-runs',
  `SELECT id, message_id AS "messageId", status, public_text AS "publicText", partial_text AS "partialText",
          stopped_by_user_id AS "stoppedByUserId", routine_name AS "routineName",
          coalesce(completed_at > $2, true) AS "isUnderWay",
          (SELECT json_build_object('requesterId', requester_id, 'requestIds', request_ids, 'speakerIds', speaker_ids)
           FROM hosted_runs WHERE id = run.id) AS hosted
   FROM unnest(${opaque(1, 'uuid[]')}) AS asked (run_id)
   CROSS JOIN LATERAL (SELECT * FROM agent_runs WHERE id = run_id ${ROW_BY_ROW}) run`,
);
