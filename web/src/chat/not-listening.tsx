import type { ReactNode } from 'react';
import { useResource } from '../api/hooks';
import type { Conversation, ConversationListening, Message } from '../api/types';
import { useMe } from '../auth/me';
import { rich } from '../i18n/translate';

const LOOK_EVERY_MS = 5000;

/** Tells a person whose message is the last one here that a bot they wrote to will not answer for now. */
export function NotListening({
  conversation,
  last,
}: {
  conversation: Conversation;
  last?: Message;
}): ReactNode {
  const { user } = useMe();
  const { id, peer, isMember } = conversation;
  const isUnanswered = isMember && last?.author.id === user.id && !last.isDeleted;
  // A peer that is switched off or deleted has a note of its own.
  const peerIds = peer?.type === 'bot' && peer.status === 'active' ? [peer.id] : [];
  const addressed = !isUnanswered ? [] : peer ? peerIds : last.mentions;
  const { data } = useResource<ConversationListening>(`/conversations/${id}/listening`, {
    enabled: addressed.length > 0,
    refetchInterval: LOOK_EVERY_MS,
    staleTime: 0,
  });
  return data?.bots
    .filter(({ botId, isListening }) => !isListening && addressed.includes(botId))
    .map(({ botId, botName }) => (
      <p key={botId} className="note warning" role="status">
        <span>
          {rich(
            'Nothing is listening for {name} right now, so it will not answer until its program connects.',
            { name: <bdi>{botName}</bdi> },
          )}
        </span>
      </p>
    ));
}
