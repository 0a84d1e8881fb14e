import { Queryable } from '../../../platform/database/statement.js';
import { ResponseField } from '../../../platform/input/field.js';
import { boolean, object, oneOf, text, uuid } from '../../../platform/input/rules.js';
import { conversationIdsOf } from '../conversation-access.js';
import { Conversation } from '../conversation.entity.js';
import { loadParticipants, Participant } from '../participants.js';

export class BotConversationView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(oneOf(['channel', 'dm'])) type!: Conversation['type'];
  @ResponseField(text(), { nullable: true }) name!: string | null;
  @ResponseField(object(Participant), { nullable: true, description: 'Whom the bot talks to in a DM.' })
  peer!: Participant | null;
  @ResponseField(boolean(), { description: 'Whether you are in it.' }) isMember!: boolean;
}

export async function botConversationViews(
  db: Queryable,
  { botId, ownerId }: { botId: string; ownerId: string },
  conversations: Conversation[],
): Promise<BotConversationView[]> {
  const peerIdOf = ({ pair }: Conversation): string | null => pair?.find((id) => id !== botId) ?? null;
  const participant = await loadParticipants(db, conversations.map(peerIdOf));
  const joined = await conversationIdsOf(
    db,
    ownerId,
    conversations.map(({ id }) => ({ conversationId: id })),
  );
  return conversations.map((conversation) => {
    const { id, type, name } = conversation;
    const peer = type === 'dm' ? participant(peerIdOf(conversation)) : null;
    return { id, type, name, peer, isMember: joined.has(id) };
  });
}
