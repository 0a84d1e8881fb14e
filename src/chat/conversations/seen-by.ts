import { SelectQueryBuilder } from 'typeorm';
import { Speaker } from '../../platform/actor.js';
import { Queryable } from '../../platform/database/statement.js';
import { Conversation } from './conversation.entity.js';
import { isMemberSql } from './conversations.sql.js';

/** A speaker's own conversations, and the organisation's public channels. */
export function conversationsSeenBy(
  { manager }: Queryable,
  { id, organisationId }: Speaker,
): SelectQueryBuilder<Conversation> {
  const isMember = isMemberSql('conversation.id', ':memberId');
  return manager
    .createQueryBuilder(Conversation, 'conversation')
    .where({ organisationId })
    .andWhere(`(conversation.visibility = 'public' OR ${isMember})`, { memberId: id });
}

export function conversationsJoinedBy(db: Queryable, speaker: Speaker): SelectQueryBuilder<Conversation> {
  return conversationsSeenBy(db, speaker).andWhere(isMemberSql('conversation.id', ':memberId'));
}
