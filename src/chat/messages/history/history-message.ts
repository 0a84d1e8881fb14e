import { HistoryMessage } from './history.dto.js';
import { HistoryRow } from './history.sql.js';

/** From PostgreSQL's text for a time in UTC, which leaves out the zeros that end a fraction. */
function isoTime(stored: string): string {
  const milliseconds = stored.slice(20, -3).padEnd(3, '0').slice(0, 3);
  return `${stored.slice(0, 10)}T${stored.slice(11, 19)}.${milliseconds}Z`;
}

export function historyMessage(row: HistoryRow): HistoryMessage {
  const createdAt = isoTime(row.createdAt);
  return {
    id: row.id,
    text: row.text,
    author_id: row.authorId ?? '',
    author_name: row.authorName,
    author_type: row.authorType,
    author_subtype: '',
    created_at: createdAt,
    modified_at: row.modifiedAt ? isoTime(row.modifiedAt) : createdAt,
    msg_index: row.msgIndex,
    parent_message_id: row.parentMessageId,
    is_deleted: row.isDeleted,
    is_system: row.authorType === 'system',
    system_type: row.systemType,
    system_data: row.systemData,
    reaction_count: row.reactionCount,
    attachments: row.attachments,
    bot_metadata_json: row.metadataJson,
    mentions: row.mentions ? row.mentions.split(',') : [],
    // Only a message from outside has the field, so that all others keep exactly the shape of PartyFlow's.
    via: row.via ?? undefined,
  };
}
