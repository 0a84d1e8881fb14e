import { BOTS_SQL } from '../../bots/registry/bots.sql.js';

// Parts for other modules' queries. Every argument is an SQL expression, never a value from outside.

export function isMemberSql(conversationId: string, memberId: string): string {
  return `EXISTS (SELECT FROM members WHERE conversation_id = ${conversationId} AND member_id = ${memberId})`;
}

/** The rows of the bots that are switched on in a conversation. */
export function activeBotsInSql(conversationId: string): string {
  return `(SELECT b.id, b.name FROM members m JOIN ${BOTS_SQL} b ON b.id = m.member_id
           WHERE m.conversation_id = ${conversationId} AND m.member_type = 'bot' AND b.is_active)`;
}

export function organisationOfSql(conversationId: string): string {
  return `(SELECT organisation_id FROM conversations WHERE id = ${conversationId})`;
}
