import { RotateCw, Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useLog } from '../api/hooks';
import type { Bot, Delivery } from '../api/types';
import { formatMoment, humanise } from '../lib/format';
import { useAction } from '../lib/use-action';
import { StatusBadge } from '../ui/badge';
import { Button } from '../ui/button';
import { Section } from '../ui/layout';
import { EmptyState, Loaded } from '../ui/states';
import { ShowMore, Table } from '../ui/table';

const POLL_MS = 3000;

export function DeliveriesTab({ bot }: { bot: Bot }): ReactNode {
  return (
    <Section
      title="Webhook deliveries"
      description="A failed delivery is tried eight times over about a day."
    >
      <DeliveryLog path={`/bots/${bot.id}/deliveries`} canRetry />
    </Section>
  );
}

export function DeliveryLog({ path, canRetry = false }: { path: string; canRetry?: boolean }): ReactNode {
  const log = useLog<Delivery>(path, {}, POLL_MS);
  const retry = useAction((id: string) => api.post(`${path}/${id}/retry`), {
    refreshes: [path],
    done: 'Queued again',
  });

  return (
    <Loaded query={log}>
      {(deliveries) =>
        deliveries.length === 0 ? (
          <EmptyState icon={Webhook} title="No deliveries yet">
            Events appear here once the bot’s delivery mode is Webhook. A bot that polls has none.
          </EmptyState>
        ) : (
          <>
            <Table
              label="Deliveries"
              rows={deliveries}
              columns={[
                { title: 'Event', cell: ({ eventType }) => <strong>{humanise(eventType)}</strong> },
                { title: 'Time', cell: ({ createdAt }) => formatMoment(createdAt) },
                { title: 'State', cell: ({ state }) => <StatusBadge status={state} /> },
                { title: 'Last answer', cell: (delivery) => <LastAnswer delivery={delivery} /> },
                { title: 'Attempts', kind: 'number', cell: ({ attempts }) => attempts },
                {
                  title: 'Duration',
                  kind: 'number',
                  cell: ({ durationMs }) => durationMs !== null && `${durationMs} ms`,
                },
                canRetry && {
                  title: 'Retry',
                  kind: 'controls',
                  cell: ({ id, state, attempts }) =>
                    (state === 'failed' || (state === 'pending' && attempts > 0)) && (
                      <Button isSmall icon={RotateCw} onClick={() => retry.mutate(id)}>
                        Retry
                      </Button>
                    ),
                },
              ]}
            />
            <ShowMore log={log} />
          </>
        )
      }
    </Loaded>
  );
}

function LastAnswer({
  delivery: { state, responseStatus, error, nextAttemptAt },
}: {
  delivery: Delivery;
}): ReactNode {
  return (
    <div>
      {responseStatus && <p>HTTP {responseStatus}</p>}
      {error && <p className={responseStatus ? 'hint' : undefined}>{error}</p>}
      {state === 'pending' && nextAttemptAt && (
        <p className="hint">Next attempt {formatMoment(nextAttemptAt)}</p>
      )}
    </div>
  );
}
