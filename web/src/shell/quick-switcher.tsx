import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useList } from '../api/hooks';
import type { Contact } from '../api/types';
import { ConversationLabel, conversationName, ParticipantLabel } from '../chat/conversation-label';
import { tellApart, useHintedConversations } from '../chat/namesakes';
import { t } from '../i18n/translate';
import { useOrganisationTabs } from '../organisation/organisation-layout';
import { Count } from '../ui/badge';
import { Dialog } from '../ui/dialog';
import { Picker, type NamedOption } from '../ui/picker';
import { botPath, BOTS_PATH, chatPath, NEW_BOT_PATH } from './paths';

const PAGES = [
  { title: t('Inbox'), to: '/inbox' },
  { title: t('Bots'), to: BOTS_PATH },
  { title: t('Create a bot'), to: NEW_BOT_PATH },
];

export function QuickSwitcher({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const conversations = useHintedConversations();
  const bots = tellApart(useList<Contact>('/bot-contacts').data ?? []);
  const pages = [...PAGES, ...useOrganisationTabs()];

  const place = (name: string, to: string, content: ReactNode): NamedOption => ({
    key: to,
    name,
    content,
    onPick() {
      onClose();
      void navigate(to);
    },
  });

  const options = [
    ...conversations
      .toSorted((a, b) => b.unreadCount - a.unreadCount)
      .map((conversation) =>
        place(
          conversationName(conversation),
          chatPath(conversation.id),
          <>
            <ConversationLabel conversation={conversation} />
            <Count value={conversation.unreadCount} of={t('unread')} />
          </>,
        ),
      ),
    ...pages.map(({ title, to }) =>
      place(
        title,
        to,
        <>
          <ArrowRight /> {title}
        </>,
      ),
    ),
    ...bots.map((bot) =>
      place(
        bot.name,
        botPath(bot.id),
        <>
          <ParticipantLabel who={bot} /> <span className="hint">{t('Profile')}</span>
        </>,
      ),
    ),
  ];

  return (
    <Dialog title={t('Jump to')} closesOnBackdrop onClose={onClose}>
      <Picker label={t('Search conversations, bots and pages')} options={options} />
    </Dialog>
  );
}
