import { Speaker } from '../../platform/actor.js';
import { Queryable } from '../../platform/database/statement.js';
import { Conversation } from '../conversations/conversation.entity.js';
import { Member } from '../conversations/member.entity.js';

export interface SearchScope {
  /** Only conversations that the speaker is in are searched. */
  speaker: Speaker;
  /** The conversation where the results will be told. Of the others, only public channels are then searched. */
  toldIn?: string;
}

export async function conversationIdsIn(
  { manager }: Queryable,
  { speaker, toldIn }: SearchScope,
): Promise<string[]> {
  const memberships = manager
    .createQueryBuilder(Member, 'member')
    .select('member.conversationId', 'id')
    .where({ memberId: speaker.id });
  if (toldIn)
    memberships
      .innerJoin(Conversation, 'conversation', 'conversation.id = member.conversationId')
      .andWhere("(conversation.id = :toldIn OR conversation.visibility = 'public')", { toldIn });
  return (await memberships.getRawMany<{ id: string }>()).map(({ id }) => id);
}
