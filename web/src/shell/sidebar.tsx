import { Bot, Building2, Inbox, Plus, Search, TextSearch } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { NavLink } from 'react-router';
import type { Conversation } from '../api/types';
import { useMe } from '../auth/me';
import { ConversationLabel, conversationName } from '../chat/conversation-label';
import { useHintedConversations } from '../chat/namesakes';
import { NewChannelDialog, NewDirectMessageDialog } from '../chat/new-conversation-dialogs';
import { useLetters } from '../chat/outbox/outbox';
import { t } from '../i18n/translate';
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
    <nav className="sidebar" aria-label={t('Main')}>
      <div className="brand">
        <img src="/favicon.svg" width={22} height={22} alt="" />
        <span className="truncate">{organisation.name}</span>
      </div>
      <button className="search-button" onClick={onSearch}>
        <Search /> <span className="grow">{t('Jump to…')}</span> <kbd>{JUMP_SHORTCUT}</kbd>
      </button>
      <div className="sidebar-scroll">
        <div>
          <InboxLink />
          <NavLink className="nav-item" to={SEARCH_PATH}>
            <TextSearch /> <span className="grow">{t('Search')}</span>{' '}
            <kbd aria-hidden>{SEARCH_SHORTCUT}</kbd>
          </NavLink>
          <NavLink className="nav-item" to="/organisation">
            <Building2 /> {t('Organisation')}
          </NavLink>
        </div>
        <div>
          <p className="nav-heading">{t('Integrations')}</p>
          <NavLink className="nav-item" to={BOTS_PATH}>
            <Bot /> {t('Bots')}
          </NavLink>
        </div>
        <ConversationGroup
          title={t('Channels')}
          addLabel={t('New channel')}
          conversations={conversations.filter(({ type }) => type === 'channel')}
          onAdd={() => setCreating('channel')}
        />
        <ConversationGroup
          title={t('Direct messages')}
          addLabel={t('New direct message')}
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
      <Inbox /> <span className="grow">{t('Inbox')}</span>
      <Count value={count} of={t('waiting')} />
      {count === 0 && hasNews && <span className="dot" role="img" aria-label={t('new activity')} />}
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
            <Count value={conversation.unreadCount} of={t('unread')} />
          ) : (
            <span className="hint">{t('Join')}</span>
          )}
        </NavLink>
      ))}
      {sorted.length === 0 && (
        <button className="nav-item" onClick={onAdd}>
          <Plus /> {t('Start one')}
        </button>
      )}
    </div>
  );
}

function NotSentMark({ conversationId }: { conversationId: string }): ReactNode {
  return useLetters(conversationId).some(({ hold }) => hold) && <Badge tone="danger">{t('Unsent')}</Badge>;
}
