import type { ReactNode } from 'react';
import { useLog } from '../api/hooks';
import type { ModelCall } from '../api/types';
import { formatCount, formatMoment, formatSeconds } from '../lib/format';
import { formatMoney } from '../lib/money';
import { Badge, type Tone } from '../ui/badge';
import { Section } from '../ui/layout';
import { ErrorNote } from '../ui/states';
import { ShowMore, Table } from '../ui/table';

const POLL_MS = 5000;

const OUTCOMES: Record<ModelCall['outcome'], { tone: Tone; children: string }> = {
  completed: { tone: 'success', children: 'Completed' },
  length: { tone: 'warning', children: 'Cut at the limit' },
  content_filter: { tone: 'warning', children: 'Filtered' },
  refused: { tone: 'danger', children: 'Provider refused' },
  failed: { tone: 'danger', children: 'Failed' },
  cancelled: { tone: 'neutral', children: 'Stopped' },
  lost: { tone: 'danger', children: 'Lost in a crash' },
};

/** Shows nothing until there is a call, since many bots never make one. */
export function ModelCallLog({
  path,
  nameOfBot,
}: {
  path: string;
  nameOfBot?: (botId: string) => string;
}): ReactNode {
  const log = useLog<ModelCall>(path, { limit: 20 }, POLL_MS);
  if (!log.data?.length) return log.error && <ErrorNote error={log.error} onRetry={log.refetch} />;
  return (
    <Section
      title="Model calls"
      description="Newest first. An estimated call got no count from the provider, and is booked at its worst case."
    >
      <Table
        label="Model calls"
        rows={log.data}
        columns={[
          { title: 'Time', cell: ({ createdAt }) => formatMoment(createdAt) },
          nameOfBot !== undefined && { title: 'Bot', cell: ({ botId }) => <bdi>{nameOfBot(botId)}</bdi> },
          { title: 'Model', cell: ({ model }) => <code>{model}</code> },
          { title: 'Outcome', cell: ({ outcome }) => <Badge {...OUTCOMES[outcome]} /> },
          { title: 'Tokens in', kind: 'number', cell: ({ inputTokens }) => formatCount(inputTokens) },
          { title: 'Tokens out', kind: 'number', cell: ({ outputTokens }) => formatCount(outputTokens) },
          { title: 'Took', kind: 'number', cell: ({ durationMs }) => formatSeconds(durationMs / 1000) },
          {
            title: 'Cost',
            kind: 'number',
            cell: ({ costMicroCents, estimated }) => (
              <div>
                {formatMoney(costMicroCents)}
                {estimated && <p className="hint">estimated</p>}
              </div>
            ),
          },
        ]}
      />
      <ShowMore log={log} />
    </Section>
  );
}
