import { Hash, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { api } from '../api/client';
import { useConversations, useMembers } from '../api/directory';
import type { Conversation, Member } from '../api/types';
import { useMe } from '../auth/me';
import { useAction } from '../lib/use-action';
import { NotFoundPage } from '../shell/fallback-pages';
import { Page, PageHeader } from '../shell/page';
import { chatPath } from '../shell/paths';
import { Button, IconButton } from '../ui/button';
import { EmptyState, Loaded, Loading } from '../ui/states';
import { ChatPane } from './chat-pane';
import { ConversationActions } from './conversation-actions';
import { ConversationLabel, conversationName } from './conversation-label';
import { HAS_TOUCH_KEYBOARD } from './keys';
import { MembersContext } from './members-context';

const NO_MEMBERS: Member[] = [];

export function ConversationPage(): ReactNode {
  const { conversationId, threadId } = useParams();
  return (
    <Loaded query={useConversations()}>
      {(conversations) => {
        const conversation = conversations.find(({ id }) => id === conversationId);
        if (!conversation) return <MissingConversation key={conversationId} />;
        if (!conversation.isMember) return <JoinPage conversation={conversation} />;
        return <OpenConversation key={conversation.id} conversation={conversation} threadId={threadId} />;
      }}
    </Loaded>
  );
}

/** A link may lead to a channel newer than the list, so the list is read once more before giving up. */
function MissingConversation(): ReactNode {
  const { refetch } = useConversations();
  const [isCertain, setIsCertain] = useState(false);
  useEffect(() => void refetch().then(() => setIsCertain(true)), [refetch]);
  return isCertain ? <NotFoundPage thing="conversation" /> : <Loading />;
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
        title={`You are not in ${name}`}
        action={
          <Button tone="primary" isBusy={join.isPending} onClick={() => join.mutate()}>
            Join channel
          </Button>
        }
      >
        It is public: join to read its messages and write in it.
      </EmptyState>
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
  const members = useMembers(conversation.id).data ?? NO_MEMBERS;
  return (
    <MembersContext value={members}>
      <div className="conversation">
        <div className="page">
          <PageHeader
            title={conversationName(conversation)}
            heading={<ConversationLabel conversation={conversation} />}
            actions={<ConversationActions conversation={conversation} members={members} />}
          />
          <ChatPane conversation={conversation} />
        </div>
        {threadId && <ThreadPanel key={threadId} conversation={conversation} threadId={threadId} />}
      </div>
    </MembersContext>
  );
}

function ThreadPanel({
  conversation,
  threadId,
}: {
  conversation: Conversation;
  threadId: string;
}): ReactNode {
  const navigate = useNavigate();

  function close(): void {
    void navigate(chatPath(conversation.id));
    if (!HAS_TOUCH_KEYBOARD) document.querySelector<HTMLElement>('.composer textarea')?.focus();
  }

  return (
    <section
      className="page thread"
      aria-label="Thread"
      onKeyDown={(event) => event.key === 'Escape' && !event.defaultPrevented && close()}
    >
      <div className="bar">
        <h2>
          Thread <bdi className="hint truncate">{conversationName(conversation)}</bdi>
        </h2>
        <IconButton icon={X} label="Close thread" onClick={close} />
      </div>
      <ChatPane conversation={conversation} threadId={threadId} />
    </section>
  );
}
