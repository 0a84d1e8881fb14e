import type { ReactNode } from 'react';
import { useMe } from '../auth/me';
import { t } from '../i18n/translate';
import { Dialog, FormDialog } from '../ui/dialog';
import { Check, TextField } from '../ui/fields';
import { textOf } from '../ui/form';
import { referenceTo, useOpenConversation } from './open-conversation';
import { ParticipantPicker } from './participant-picker';

/** People often type the # that the console shows. */
export function channelNameOf(fields: FormData): string {
  return textOf(fields, 'name').trim().replace(/^#/, '');
}

export function NewChannelDialog({ onClose }: { onClose: () => void }): ReactNode {
  const open = useOpenConversation();
  return (
    <FormDialog
      title={t('New channel')}
      draftKey="new-channel"
      description={t('A place for people and bots to work on one topic.')}
      submitLabel={t('Create channel')}
      onClose={onClose}
      onSubmit={(fields) =>
        open({
          type: 'channel',
          name: channelNameOf(fields),
          visibility: fields.has('private') ? 'private' : 'public',
        })
      }
    >
      <TextField label={t('Name')} name="name" placeholder={t('releases')} required />
      <Check
        role="switch"
        name="private"
        label={t('Private')}
        hint={t('Only those whom a member adds can see it.')}
      />
    </FormDialog>
  );
}

export function NewDirectMessageDialog({ onClose }: { onClose: () => void }): ReactNode {
  const open = useOpenConversation();
  const { user } = useMe();
  return (
    <Dialog title={t('New direct message')} closesOnBackdrop onClose={onClose}>
      <ParticipantPicker
        exceptIds={[user.id]}
        onPick={(who) => open({ type: 'dm', ...referenceTo(who) }).then(onClose)}
      />
    </Dialog>
  );
}
