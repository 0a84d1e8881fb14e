import { MessagesSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useList } from '../api/hooks';
import type { Bot, BotConversation } from '../api/types';
import { t } from '../i18n/translate';
import { FormDialog } from '../ui/dialog';
import { Section } from '../ui/layout';
import { EmptyState, Loaded } from '../ui/states';
import { buttonColumn, Table } from '../ui/table';
import { conversationsPath, LEAVING_MEANS, nameOf, takeOut } from './bot-conversations';

export function ConversationsTab({ bot }: { bot: Bot }): ReactNode {
  const conversations = useList<BotConversation>(conversationsPath(bot));
  const [leaving, setLeaving] = useState<BotConversation | null>(null);
  return (
    <Section
      title={t('Conversations')}
      description={t(
        'Everyone in these can use the bot, and so spend from its cap, whether it is shared or not.',
      )}
    >
      <Loaded query={conversations}>
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState icon={MessagesSquare} title={t('In no conversation')}>
              {t('Open a chat with the bot, or add it to a channel.')}
            </EmptyState>
          ) : (
            <Table
              label={t('Conversations')}
              rows={rows}
              columns={[
                { title: t('Conversation'), cell: (row) => <bdi>{nameOf(row)}</bdi> },
                { title: t('You are in it'), cell: ({ isMember }) => (isMember ? t('Yes') : t('No')) },
                buttonColumn<BotConversation>(
                  t('Take out'),
                  (row) => t('Take out of {name}', { name: nameOf(row) }),
                  setLeaving,
                ),
              ]}
            />
          )
        }
      </Loaded>
      {leaving && (
        <FormDialog
          title={t('Take {name} out?', { name: bot.name })}
          description={`${nameOf(leaving)}. ${LEAVING_MEANS}`}
          submitLabel={t('Take out')}
          isDestructive
          onSubmit={() => takeOut(bot, [leaving.id])}
          onClose={() => setLeaving(null)}
        />
      )}
    </Section>
  );
}
