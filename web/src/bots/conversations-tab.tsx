import { MessagesSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api, ApiError } from '../api/client';
import { useList } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Bot, BotConversation } from '../api/types';
import { t } from '../i18n/translate';
import { FormDialog } from '../ui/dialog';
import { Check, Group } from '../ui/fields';
import { Section } from '../ui/layout';
import { EmptyState, Loaded } from '../ui/states';
import { buttonColumn, Table } from '../ui/table';

const LEAVING_MEANS = t('It hears nothing more there, and its working runs and waiting requests there end.');

export const conversationsPath = (bot: Bot): string => `/bots/${bot.id}/conversations`;

export const nameOf = ({ name, peer }: BotConversation): string =>
  peer ? t('Direct message with {name}', { name: peer.name }) : `#${name}`;

/** The bot may have left already, as after a lost answer. */
function unlessGone(error: unknown): void {
  if (!(error instanceof ApiError && error.status === 404)) throw error;
}

async function takeOut(bot: Bot, conversationIds: string[]): Promise<void> {
  const path = conversationsPath(bot);
  try {
    for (const id of conversationIds) await api.delete(`${path}/${id}`).catch(unlessGone);
  } finally {
    await refresh(path);
  }
}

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
                buttonColumn(
                  t('Take out'),
                  (row) => t('Take out of {name}', { name: nameOf(row) }),
                  (row) => setLeaving(row),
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

interface StillInUseDialogProps {
  bot: Bot;
  conversations: BotConversation[];
  onClose: () => void;
}

export function StillInUseDialog({ bot, conversations, onClose }: StillInUseDialogProps): ReactNode {
  return (
    <FormDialog
      title={t('Colleagues can still use {name}', { name: bot.name })}
      description={`${t('It is no longer shared, but stays where it already is until you take it out.')} ${LEAVING_MEANS}`}
      submitLabel={t('Take out')}
      isDestructive
      isUnasked
      onSubmit={(fields) => takeOut(bot, fields.getAll('conversations') as string[])}
      onClose={onClose}
    >
      <Group legend={t('Take it out of')} layout="form">
        {conversations.map((row) => (
          <Check
            key={row.id}
            name="conversations"
            value={row.id}
            label={nameOf(row)}
            defaultChecked={!row.isMember}
          />
        ))}
      </Group>
    </FormDialog>
  );
}
