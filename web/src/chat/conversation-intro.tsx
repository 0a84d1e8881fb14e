import { Hash, Lock, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useBots } from '../api/directory';
import { useResource } from '../api/hooks';
import type { Conversation, Integration } from '../api/types';
import { useMe } from '../auth/me';
import { botPath, NEW_BOT_PATH } from '../shell/paths';
import { Avatar } from '../ui/avatar';
import { conversationName } from './conversation-label';

/** What stands above a conversation's first message. */
export function ConversationIntro({ conversation }: { conversation: Conversation }): ReactNode {
  const { user } = useMe();
  const bots = useBots().data;
  const { peer, visibility } = conversation;
  const bot = bots?.find(({ id }) => id === peer?.id);

  return (
    <div className="intro">
      {peer ? (
        <Avatar who={peer} size={48} />
      ) : (
        <span className="emblem">{visibility === 'private' ? <Lock /> : <Hash />}</span>
      )}
      <h2>{conversationName(conversation)}</h2>
      <p className="muted">
        {conversation.type === 'dm'
          ? bot?.title || 'This is the start of your direct messages.'
          : 'This is the start of the channel. Bots that are added here read along and can answer.'}
      </p>
      {bot?.ownerUserId === user.id && <ConnectHint botId={bot.id} />}
      {!peer && bots?.length === 0 && (
        <Link className="button primary" to={NEW_BOT_PATH}>
          <Plus /> Create your first bot
        </Link>
      )}
    </div>
  );
}

function ConnectHint({ botId }: { botId: string }): ReactNode {
  const integration = useResource<Integration>(`/bots/${botId}/integration`).data;
  if (!integration) return null;
  return (
    <p className="muted">
      {integration.tokenPrefix
        ? 'It answers while a program runs with its token. '
        : 'It has no token yet, so it cannot answer. '}
      <Link to={botPath(botId, 'connect')}>Connection settings</Link>
    </p>
  );
}
