import { SelectQueryBuilder } from 'typeorm';
import { Queryable } from '../../platform/database/statement.js';
import { Conversation } from './conversation.entity.js';
import { Speaker } from './speaker.js';

/** A speaker's own conversations, and the organisation's public channels. */
export function conversationsSeenBy(
  { manager }: Queryable,
  { id, organisationId }: Speaker,
): SelectQueryBuilder<Conversation> {
  const isMember =
    'EXISTS (SELECT FROM members WHERE conversation_id = conversation.id AND member_id = :memberId)';
  return manager
    .createQueryBuilder(Conversation, 'conversation')
    .where({ organisationId })
    .andWhere(`(conversation.visibility = 'public' OR ${isMember})`, { memberId: id });
}
