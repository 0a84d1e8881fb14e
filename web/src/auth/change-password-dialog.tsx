import type { ReactNode } from 'react';
import { api } from '../api/client';
import { FormDialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { toast } from '../ui/toasts';
import { NewPasswordField } from './auth-card';

async function changePassword(fields: FormData): Promise<void> {
  await api.post('/auth/change-password', Object.fromEntries(fields));
  toast('Password changed');
}

export function ChangePasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <FormDialog
      title="Change password"
      submitLabel="Change password"
      onSubmit={changePassword}
      onClose={onClose}
    >
      <TextField
        label="Current password"
        name="currentPassword"
        type="password"
        autoComplete="current-password"
        required
      />
      <NewPasswordField label="New password" name="newPassword" />
    </FormDialog>
  );
}
