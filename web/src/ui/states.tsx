/** What a screen shows in place of its data: nothing yet, not yet, or not at all. */
import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../i18n/translate';
import { Button } from './button';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      <span className="emblem">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p className="muted">{children}</p>
      {action}
    </div>
  );
}

export function Spinner(): ReactNode {
  return <span className="spinner" aria-hidden />;
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="progressbar" aria-label={t('Loading')}>
      <Spinner />
    </div>
  );
}

export function ErrorNote({ error, onRetry }: { error: Error; onRetry?: () => unknown }): ReactNode {
  return (
    <div className="note danger" role="alert">
      <CircleAlert />
      <span className="grow">{error.message}</span>
      {onRetry && (
        <Button isSmall onClick={() => void onRetry()}>
          {t('Try again')}
        </Button>
      )}
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorNote error={query.error} onRetry={query.refetch} /> : <Loading />;
}
