import type { ReactNode } from 'react';
import { t } from '../i18n/translate';
import { Button, CopyButton } from './button';
import { Dialog } from './dialog';

export function Secret({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <div className="secret" role="group" aria-label={label}>
      <code>{value}</code>
      <CopyButton text={value} label={t('Copy {label}', { label })} />
    </div>
  );
}

interface SecretDialogProps {
  title: string;
  description: string;
  label: string;
  value: string;
  onClose: () => void;
}

export function SecretDialog({ label, value, ...dialog }: SecretDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <Secret label={label} value={value} />
      <div className="form-actions">
        <Button tone="primary" onClick={dialog.onClose}>
          {t('Done')}
        </Button>
      </div>
    </Dialog>
  );
}
