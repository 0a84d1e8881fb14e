import { Bot, Building2, Inbox, Plus, Search, TextSearch } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { NavLink } from 'react-router';
import type { Conversation } from '../api/types';
import { useMe } from '../auth/me';
import { ConversationLabel, conversationName } from '../chat/conversation-label';
import { useHintedConversations } from '../chat/namesakes';
import { NewChannelDialog, NewDirectMessageDialog } from '../chat/new-conversation-dialogs';
import { useLetters } from '../chat/outbox/outbox';
import { Badge, Count } from '../ui/badge';
import { IconButton } from '../ui/button';
import { useNotices, useWaitingWork } from '../work/inbox-queries';
import { AccountMenu } from './account-menu';
import { BOTS_PATH, chatPath, SEARCH_PATH } from './paths';

const [JUMP_SHORTCUT, SEARCH_SHORTCUT] = navigator.userAgent.includes('Mac')
  ? ['⌘K', '⇧⌘F']
  : ['Ctrl K', 'Ctrl ⇧ F'];

export function Sidebar({ onSearch }: { onSearch: () => void }): ReactNode {
  const { organisation } = useMe();
  const conversations = useHintedConversations();
  const [creating, setCreating] = useState<Conversation['type'] | null>(null);

  return (
    <nav className="sidebar" aria-label="Main">
      <div className="brand">
        <img src="/favicon.svg" width={22} height={22} alt="" />
        <span className="truncate">{organisation.name}</span>
      </div>
      <button className="search-button" onClick={onSearch}>
        <Search /> <span className="grow">Jump to…</span> <kbd>{JUMP_SHORTCUT}</kbd>
      </button>
      <div className="sidebar-scroll">
        <div>
          <InboxLink />
          <NavLink className="nav-item" to={SEARCH_PATH}>
            <TextSearch /> <span className="grow">Search</span> <kbd aria-hidden>{SEARCH_SHORTCUT}</kbd>
          </NavLink>
          <NavLink className="nav-item" to="/organisation">
            <Building2 /> Organisation
          </NavLink>
        </div>
        <div>
          <p className="nav-heading">Integrations</p>
          <NavLink className="nav-item" to={BOTS_PATH}>
            <Bot /> Bots
          </NavLink>
        </div>
        <ConversationGroup
          title="Channels"
          addLabel="New channel"
          conversations={conversations.filter(({ type }) => type === 'channel')}
          onAdd={() => setCreating('channel')}
        />
        <ConversationGroup
          title="Direct messages"
          addLabel="New direct message"
          conversations={conversations.filter(({ type }) => type === 'dm')}
          onAdd={() => setCreating('dm')}
        />
      </div>
      <AccountMenu />
      {creating === 'channel' && <NewChannelDialog onClose={() => setCreating(null)} />}
      {creating === 'dm' && <NewDirectMessageDialog onClose={() => setCreating(null)} />}
    </nav>
  );
}

function InboxLink(): ReactNode {
  const { count } = useWaitingWork();
  const hasNews = useNotices().data?.some(({ readAt }) => !readAt);
  return (
    <NavLink className="nav-item" to="/inbox">
      <Inbox /> <span className="grow">Inbox</span>
      <Count value={count} of="waiting" />
      {count === 0 && hasNews && <span className="dot" role="img" aria-label="new activity" />}
    </NavLink>
  );
}

interface ConversationGroupProps {
  title: string;
  addLabel: string;
  conversations: Conversation[];
  onAdd: () => void;
}

function ConversationGroup({ title, addLabel, conversations, onAdd }: ConversationGroupProps): ReactNode {
  const sorted = conversations.toSorted(
    (a, b) =>
      Number(b.isMember) - Number(a.isMember) || conversationName(a).localeCompare(conversationName(b)),
  );
  return (
    <div>
      <div className="nav-heading">
        <span className="grow">{title}</span>
        <IconButton icon={Plus} label={addLabel} onClick={onAdd} />
      </div>
      {sorted.map((conversation) => (
        <NavLink
          key={conversation.id}
          className="nav-item"
          to={chatPath(conversation.id)}
          data-unread={conversation.unreadCount > 0 || undefined}
        >
          <ConversationLabel conversation={conversation} />
          <span className="grow" />
          <NotSentMark conversationId={conversation.id} />
          {conversation.isMember ? (
            <Count value={conversation.unreadCount} of="unread" />
          ) : (
            <span className="hint">Join</span>
          )}
        </NavLink>
      ))}
      {sorted.length === 0 && (
        <button className="nav-item" onClick={onAdd}>
          <Plus /> Start one
        </button>
      )}
    </div>
  );
}

function NotSentMark({ conversationId }: { conversationId: string }): ReactNode {
  return useLetters(conversationId).some(({ hold }) => hold) && <Badge tone="danger">Unsent</Badge>;
}
