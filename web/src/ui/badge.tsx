import type { ReactNode } from 'react';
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

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function StatusBadge({ status }: { status: string }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{humanise(status)}</Badge>;
}

export function BotTag(): ReactNode {
  return <span className="bot-tag">Bot</span>;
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
