import { Hash } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { api } from '../api/client';
import { useConversations, useMembers } from '../api/directory';
import type { Conversation } from '../api/types';
import { useMe } from '../auth/me';
import { t } from '../i18n/translate';
import { useAction } from '../lib/use-action';
import { useTimeline } from '../live/open-timelines';
import { NotFoundPage } from '../shell/fallback-pages';
import { Page, PageHeader } from '../shell/page';
import { Button } from '../ui/button';
import { EmptyState, Loaded, Loading } from '../ui/states';
import { IsArchivedContext } from './archived-context';
import { ChatPane } from './chat-pane';
import { ConversationActions } from './conversation-actions';
import { ConversationLabel, conversationName } from './conversation-label';
import { MembersContext } from './members-context';
import { tellApart, useHintedConversations } from './namesakes';
import { Letters } from './outbox/letters';
import { useLetters } from './outbox/outbox';
import { ThreadPanel } from './thread-panel';
import { UnreadThreads } from './unread/unread-threads';

export function ConversationPage(): ReactNode {
  const { conversationId = '', threadId } = useParams();
  const conversations = useHintedConversations();
  return (
    <Loaded query={useConversations()}>
      {() => {
        const conversation = conversations.find(({ id }) => id === conversationId);
        if (!conversation) return <MissingConversation key={conversationId} id={conversationId} />;
        if (!conversation.isMember) return <JoinPage conversation={conversation} />;
        return <OpenConversation key={conversation.id} conversation={conversation} threadId={threadId} />;
      }}
    </Loaded>
  );
}

/** A link may lead to a channel newer than the list, so the list is read once more before giving up. */
function MissingConversation({ id }: { id: string }): ReactNode {
  const letters = useLetters(id);
  const { refetch } = useConversations();
  const [isCertain, setIsCertain] = useState(false);
  useEffect(() => void refetch().then(() => setIsCertain(true)), [refetch]);
  if (!isCertain) return <Loading />;
  return (
    <NotFoundPage thing="conversation">
      <Letters letters={letters} />
    </NotFoundPage>
  );
}

function JoinPage({ conversation }: { conversation: Conversation }): ReactNode {
  const { user } = useMe();
  const join = useAction(() => api.post(`/conversations/${conversation.id}/members`, { userId: user.id }), {
    refreshes: ['/conversations'],
  });
  const name = conversationName(conversation);
  return (
    <Page title={name} heading={<ConversationLabel conversation={conversation} />}>
      <EmptyState
        icon={Hash}
        title={t('You are not in {name}', { name })}
        action={
          <Button tone="primary" isBusy={join.isPending} onClick={() => join.mutate()}>
            {t('Join channel')}
          </Button>
        }
      >
        {t('It is public: join to read its messages and write in it.')}
      </EmptyState>
      <Letters letters={useLetters(conversation.id)} />
    </Page>
  );
}

function OpenConversation({
  conversation,
  threadId,
}: {
  conversation: Conversation;
  threadId?: string;
}): ReactNode {
  const { data } = useMembers(conversation.id);
  const members = useMemo(() => tellApart(data ?? []), [data]);
  return (
    <MembersContext value={members}>
      <IsArchivedContext value={conversation.isArchived}>
        <div className="conversation">
          <div className="page">
            <PageHeader
              title={conversationName(conversation)}
              heading={<ConversationLabel conversation={conversation} />}
              actions={<ConversationActions conversation={conversation} members={members} />}
            />
            <UnreadThreads conversation={conversation} openThreadId={threadId} />
            <ConversationPane conversation={conversation} />
          </div>
          {threadId && <ThreadPanel key={threadId} conversation={conversation} threadId={threadId} />}
        </div>
      </IsArchivedContext>
    </MembersContext>
  );
}

function ConversationPane({ conversation }: { conversation: Conversation }): ReactNode {
  return <ChatPane conversation={conversation} loaded={useTimeline(conversation.id)} />;
}
