import { prepared, Queryable } from '../../../platform/database/statement.js';
import { Via } from '../message.entity.js';
import { HistoryMessage } from './history.dto.js';

/** A stretch of one conversation as a bot's program may see it, read from `beyond` (exclusive) in one direction. */
export interface Stretch {
  conversationId: string;
  direction: 'older' | 'newer';
  beyond?: number;
  limit: number;
  threadId?: string;
  updatedSince?: string;
}

export interface RenderedMessage {
  msgIndex: number;
  /** The message in the Bot API's shape. */
  json: string;
}

/** JSON and times are left as text, and a usual value is NULL: the driver takes longer over each value than PostgreSQL. */
interface Stored extends Pick<
  HistoryMessage,
  | 'id'
  | 'text'
  | 'author_name'
  | 'author_type'
  | 'created_at'
  | 'msg_index'
  | 'parent_message_id'
  | 'system_type'
> {
  author_id: string | null;
  modified_at: string | null;
  is_deleted: true | null;
  system_data: string | null;
  reaction_count: number | null;
  attachments: string | null;
  metadata_json: string | null;
  mentions: string | null;
  via: Via | null;
}

const COLUMNS = `id, text, author_id, author_name, author_type, created_at::text, msg_index, parent_message_id, system_type,
  nullif(modified_at, created_at)::text AS modified_at, nullif(is_deleted, false) AS is_deleted, system_data::text,
  nullif(reaction_count, 0) AS reaction_count, nullif(attachments::text, '[]') AS attachments, metadata_json,
  CASE WHEN cardinality(mentions) > 0 THEN to_json(mentions)::text END AS mentions, via`;

/** Takes a time as a session in UTC writes it, such as `2026-05-24 09:30:00.25+00`. */
function isoTime(time: string): string {
  return `${time.slice(0, 10)}T${time.slice(11, 19)}.${time.slice(20, -3).padEnd(3, '0').slice(0, 3)}Z`;
}

const jsonOf = (text: string | null): string => (text === null ? 'null' : JSON.stringify(text));

/** Writes a `HistoryMessage` by hand, since `JSON.stringify` of its object was the largest cost of a page. */
function render(row: Stored): RenderedMessage {
  const created = isoTime(row.created_at);
  const json =
    `{"id":"${row.id}","text":${jsonOf(row.text)},"author_id":"${row.author_id ?? ''}",` +
    `"author_name":${jsonOf(row.author_name)},"author_type":"${row.author_type}","author_subtype":"",` +
    `"created_at":"${created}","modified_at":"${row.modified_at ? isoTime(row.modified_at) : created}",` +
    `"msg_index":${row.msg_index},"parent_message_id":${jsonOf(row.parent_message_id)},` +
    `"is_deleted":${row.is_deleted ?? false},"is_system":${row.author_type === 'system'},` +
    `"system_type":${jsonOf(row.system_type)},"system_data":${row.system_data},` +
    `"reaction_count":${row.reaction_count ?? 0},"attachments":${row.attachments ?? '[]'},` +
    `"bot_metadata_json":${jsonOf(row.metadata_json)},"mentions":${row.mentions ?? '[]'}` +
    // Only a message from outside has the field, so that all others keep exactly the shape of PartyFlow's.
    (row.via ? `,"via":"${row.via}"}` : '}');
  return { msgIndex: row.msg_index, json };
}

/** Each combination of filters is a statement of its own, so that each gets the plan that suits it. */
export async function readStretch(db: Queryable, stretch: Stretch): Promise<RenderedMessage[]> {
  const { conversationId, direction, beyond, limit, threadId, updatedSince } = stretch;
  const [comparison, order, start] = direction === 'older' ? ['<', 'DESC', 2 ** 31] : ['>', 'ASC', 0];
  const values: unknown[] = [conversationId, beyond ?? start, limit];
  const thread = threadId && `$${values.push(threadId)}`;
  const since = updatedSince ? `AND modified_at >= $${values.push(new Date(updatedSince))}` : '';
  const source = thread
    ? `(SELECT * FROM messages WHERE id = ${thread} UNION ALL SELECT * FROM messages WHERE parent_message_id = ${thread})`
    : 'messages';
  const statement = prepared<Stored>(
    `history-${direction}${thread ? '-thread' : ''}${since && '-since'}`,
    `SELECT ${COLUMNS} FROM ${source} m
     WHERE conversation_id = $1 AND msg_index ${comparison} $2::bigint AND NOT is_sealed ${since}
     ORDER BY msg_index ${order} LIMIT $3`,
  );
  return (await db.run(statement, values)).map(render);
}
