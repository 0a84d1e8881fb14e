// Parts for other modules' queries. Every argument is an SQL expression, never a value from outside.

/** When the first message after an index was written, among those that a delete could erase. */
export function firstErasableAtSql(conversationId: string, afterIndex: string): string {
  return `(SELECT created_at FROM messages WHERE conversation_id = ${conversationId} AND msg_index > ${afterIndex}
    AND NOT is_deleted AND author_type <> 'system' ORDER BY msg_index LIMIT 1)`;
}
