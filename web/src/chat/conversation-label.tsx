import { Hash, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Conversation, Participant } from '../api/types';
import { Avatar } from '../ui/avatar';
import { BotTag } from '../ui/badge';

export function conversationName({ type, name, peer }: Conversation): string {
  return type === 'channel' ? `#${name}` : (peer?.name ?? 'Former member');
}

export function ParticipantLabel({ who, size = 18 }: { who: Participant; size?: number }): ReactNode {
  return (
    <>
      <Avatar who={who} size={size} />
      <bdi className="truncate">{who.name}</bdi>
      {who.type === 'bot' && <BotTag />}
    </>
  );
}

export function ConversationLabel({ conversation }: { conversation: Conversation }): ReactNode {
  if (conversation.peer) return <ParticipantLabel who={conversation.peer} />;
  return (
    <>
      {conversation.visibility === 'private' ? <Lock role="img" aria-label="Private" /> : <Hash />}
      <bdi className="truncate">{conversation.name ?? conversationName(conversation)}</bdi>
    </>
  );
}
