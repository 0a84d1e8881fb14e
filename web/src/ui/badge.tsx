import type { ReactNode } from 'react';
import { t } from '../i18n/translate';
import { humanise } from '../lib/format';

export type Tone = 'neutral' | 'info' | 'success' | 'warning' | 'danger';

const STATUS_TONES: Record<string, Tone> = {
  in_progress: 'info',
  running: 'info',
  unknown: 'warning',
  pending: 'warning',
  blocked: 'danger',
  completed: 'success',
  accepted: 'success',
  approved: 'success',
  delivered: 'success',
  rejected: 'danger',
  denied: 'danger',
  failed: 'danger',
};

const STATUS_NAMES: Record<string, string> = {
  accepted: t('Accepted'),
  approved: t('Approved'),
  blocked: t('Blocked'),
  cancelled: t('Cancelled'),
  closed: t('Closed'),
  completed: t('Completed'),
  delivered: t('Delivered'),
  denied: t('Denied'),
  expired: t('Expired'),
  failed: t('Failed'),
  finalizing: t('Finalizing'),
  gathering_context: t('Gathering context'),
  in_progress: t('In progress'),
  open: t('Open'),
  pending: t('Pending'),
  queued: t('Queued'),
  rejected: t('Rejected'),
  running: t('Running'),
  thinking: t('Thinking'),
  unknown: t('Unknown'),
  using_tool: t('Using tool'),
  waiting_for_user: t('Waiting for user'),
  writing: t('Writing'),
};

export const statusInWords = (status: string): string => STATUS_NAMES[status] ?? humanise(status);

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function StatusBadge({ status }: { status: string }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{statusInWords(status)}</Badge>;
}

export function BotTag(): ReactNode {
  return <span className="bot-tag">{t('Bot')}</span>;
}

export function Count({ value, of }: { value: number; of: string }): ReactNode {
  if (value === 0) return null;
  return (
    <span className="count">
      {value > 99 ? '99+' : value}
      <span className="visually-hidden"> {of}</span>
    </span>
  );
}
