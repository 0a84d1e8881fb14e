import type { ReactNode } from 'react';
import type { Bot, BotConversation } from '../api/types';
import { t } from '../i18n/translate';
import { FormDialog } from '../ui/dialog';
import { Check, Group } from '../ui/fields';
import { LEAVING_MEANS, nameOf, takeOut } from './bot-conversations';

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
