import type { ReactNode } from 'react';
import { api } from '../api/client';
import { t } from '../i18n/translate';
import { FormDialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { toast } from '../ui/toasts';
import { NewPasswordField } from './auth-card';

async function changePassword(fields: FormData): Promise<void> {
  await api.post('/auth/change-password', Object.fromEntries(fields));
  toast(t('Password changed'));
}

export function ChangePasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <FormDialog
      title={t('Change password')}
      submitLabel={t('Change password')}
      onSubmit={changePassword}
      onClose={onClose}
    >
      <TextField
        label={t('Current password')}
        name="currentPassword"
        type="password"
        autoComplete="current-password"
        required
      />
      <NewPasswordField label={t('New password')} name="newPassword" />
    </FormDialog>
  );
}
