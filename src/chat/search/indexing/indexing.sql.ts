import { prepared } from '../../../platform/database/statement.js';
import { Content } from '../searchable-text.js';
import { WORD_FORMS } from '../words.js';

export const BATCH_SIZE = 1000;
export const CONVERSATIONS_AT_ONCE = 200;

/** A place in a conversation's changes. Times travel as text, which keeps their microseconds. */
export interface ChangePoint {
  conversationId: string;
  modifiedAt: string;
  msgIndex: number;
}

export interface Source extends Content, ChangePoint {
  id: string;
  editedAt: string | null;
  isSettled: boolean;
}

/**
 * A bot may rewrite a message many times a second, so its text is indexed once it has stood for a while. That is longer
 * for a run that is writing, since on a busy node seconds pass between its pieces.
 */
const IS_SETTLED = `(m.author_type = 'bot' AND m.edited_at > now() - CASE
  WHEN m.card IS NOT NULL AND m.metadata_json LIKE '%"status":"writing"%' THEN interval '30 seconds'
  ELSE interval '2 seconds' END) IS NOT TRUE`;
const SOURCE = `m.id, m.conversation_id AS "conversationId", m.modified_at::text AS "modifiedAt", m.msg_index AS "msgIndex",
  m.edited_at::text AS "editedAt", ${IS_SETTLED} AS "isSettled",
  CASE WHEN ${IS_SETTLED} THEN m.text ELSE '' END AS text, m.metadata_json AS "metadataJson", m.attachments`;

/** The conversations that have changed since their marks, each with its latest place. */
export const READ_CHANGED_CONVERSATIONS = prepared<ChangePoint>(
  'search-changed-conversations',
  `SELECT c.id AS "conversationId", c.changed_at::text AS "modifiedAt", c.last_msg_index AS "msgIndex"
   FROM conversations c LEFT JOIN search_marks mark ON mark.conversation_id = c.id
   WHERE (c.changed_at, c.last_msg_index) IS DISTINCT FROM (mark.modified_at, mark.msg_index)
   ORDER BY random() LIMIT ${CONVERSATIONS_AT_ONCE}`,
);

/** For each of the places $1, the first $2 changes between its conversation's mark and it. */
export const READ_CHANGES = prepared<Source>(
  'search-changes',
  `SELECT ${SOURCE}
   FROM json_to_recordset($1) AS latest ("conversationId" uuid, "modifiedAt" timestamptz, "msgIndex" integer)
   LEFT JOIN search_marks mark ON mark.conversation_id = latest."conversationId"
   CROSS JOIN LATERAL (
     SELECT * FROM messages
     WHERE conversation_id = latest."conversationId"
       AND modified_at BETWEEN coalesce(mark.modified_at, '-infinity') AND latest."modifiedAt"
       AND ((modified_at, msg_index) <= (mark.modified_at, mark.msg_index)) IS NOT TRUE
     ORDER BY modified_at, msg_index LIMIT $2) m
   ORDER BY m.modified_at, m.msg_index`,
);

export const MOVE_MARKS = prepared(
  'search-move-marks',
  `INSERT INTO search_marks (conversation_id, modified_at, msg_index)
   SELECT * FROM json_to_recordset($1) AS place ("conversationId" uuid, "modifiedAt" timestamptz, "msgIndex" integer)
   ON CONFLICT (conversation_id) DO UPDATE SET modified_at = excluded.modified_at, msg_index = excluded.msg_index`,
);

export const READ_SETTLED = prepared<Source>(
  'search-settled',
  `SELECT ${SOURCE} FROM messages m
   WHERE m.id = ANY (ARRAY(SELECT message_id FROM search_entries WHERE words IS NULL)) AND ${IS_SETTLED}
   LIMIT ${BATCH_SIZE}`,
);

/** The messages of conversation $1 above index $2, up to $3. */
export const READ_BACKLOG = prepared<Source>(
  'search-backlog',
  `SELECT ${SOURCE} FROM messages m WHERE conversation_id = $1 AND msg_index > $2 AND msg_index <= $3`,
);

/**
 * Deletes share this lock and the indexer takes it alone, so words that were read before a delete are never
 * written after it.
 */
const INDEX_LOCK = "hashtextextended('search index', 0)";
export const LOCK_TO_WRITE = prepared('search-lock-to-write', `SELECT pg_advisory_xact_lock(${INDEX_LOCK})`);
export const LOCK_TO_ERASE = prepared(
  'search-lock-to-erase',
  `SELECT pg_advisory_xact_lock_shared(${INDEX_LOCK})`,
);

/** Leaves out a message that has changed since it was read, and an entry that would stay as it is. */
export const WRITE_ENTRIES = prepared(
  'search-write-entries',
  `INSERT INTO search_entries AS entry (message_id, conversation_id, author_id, created_at, edited_at, words)
   SELECT m.id, m.conversation_id, m.author_id, m.created_at, CASE WHEN read.words IS NOT NULL THEN m.edited_at END,
          to_tsvector(${WORD_FORMS}, read.words)
   FROM json_to_recordset($1) AS read (id uuid, "editedAt" timestamptz, words text)
   CROSS JOIN LATERAL (SELECT * FROM messages WHERE id = read.id LIMIT 1) m
   WHERE m.author_id IS NOT NULL AND NOT m.is_deleted
     AND (read.words IS NULL OR m.edited_at IS NOT DISTINCT FROM read."editedAt")
   ON CONFLICT (message_id) DO UPDATE SET edited_at = excluded.edited_at, words = excluded.words
   WHERE (entry.edited_at, entry.words) IS DISTINCT FROM (excluded.edited_at, excluded.words)`,
);
