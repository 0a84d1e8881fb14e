import { prepared, Queryable } from '../../../platform/database/statement.js';
import { Message } from '../message.entity.js';

/** A stretch of one conversation, read from `beyond` (exclusive) in one direction. */
export interface Stretch {
  conversationId: string;
  direction: 'older' | 'newer';
  beyond?: number;
  limit: number;
  threadId?: string;
  updatedSince?: string;
}

/** Times and mentions stay as PostgreSQL writes them, because the driver's parsing would be most of a page's cost. */
export interface HistoryRow extends Pick<
  Message,
  | 'id'
  | 'text'
  | 'authorId'
  | 'authorName'
  | 'authorType'
  | 'msgIndex'
  | 'parentMessageId'
  | 'isDeleted'
  | 'systemType'
  | 'systemData'
  | 'reactionCount'
  | 'attachments'
  | 'metadataJson'
  | 'via'
> {
  /** Such as `2026-01-31 09:30:00.25+00`. */
  createdAt: string;
  /** Only when it differs. */
  modifiedAt: string | null;
  /** Ids with commas between them. */
  mentions: string;
}

const COLUMNS = `id, text, author_id AS "authorId", author_name AS "authorName", author_type AS "authorType",
  msg_index AS "msgIndex", parent_message_id AS "parentMessageId", is_deleted AS "isDeleted",
  system_type AS "systemType", system_data AS "systemData", reaction_count AS "reactionCount", attachments,
  metadata_json AS "metadataJson", via, created_at::text AS "createdAt",
  nullif(modified_at, created_at)::text AS "modifiedAt", array_to_string(mentions, ',') AS mentions`;

/** Each combination of filters is a statement of its own, so that each gets the plan that suits it. */
export function readStretch(db: Queryable, stretch: Stretch): Promise<HistoryRow[]> {
  const { conversationId, direction, beyond, limit, threadId, updatedSince } = stretch;
  const [comparison, order, start] = direction === 'older' ? ['<', 'DESC', 2 ** 31] : ['>', 'ASC', 0];
  const values: unknown[] = [conversationId, beyond ?? start, limit];
  const thread = threadId && `$${values.push(threadId)}`;
  const since = updatedSince ? `AND modified_at >= $${values.push(new Date(updatedSince))}` : '';
  const source = thread
    ? `(SELECT * FROM messages WHERE id = ${thread} UNION ALL SELECT * FROM messages WHERE parent_message_id = ${thread})`
    : 'messages';
  const statement = prepared<HistoryRow>(
    `history-${direction}${thread ? '-thread' : ''}${since && '-since'}`,
    `SELECT ${COLUMNS} FROM ${source} m
     WHERE conversation_id = $1 AND msg_index ${comparison} $2::bigint ${since}
     ORDER BY msg_index ${order} LIMIT $3`,
  );
  return db.run(statement, values);
}
