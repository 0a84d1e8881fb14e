import { CircleAlert, CircleCheck, CircleStop, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { KEPT_FRESH_BY_STREAM, useResource } from '../api/hooks';
import type { Run } from '../api/types';
import { Markdown } from '../chat/markdown';
import { formatDuration } from '../lib/format';
import { formatMoney } from '../lib/money';
import { useAction } from '../lib/use-action';
import { Button } from '../ui/button';
import { Spinner } from '../ui/states';

const END_ICONS: Record<string, ReactNode> = {
  completed: <CircleCheck className="success-text" />,
  cancelled: <CircleStop />,
};

/** A run's message: what the bot has written so far, above the run's own status. */
export function RunProgress({
  runId,
  text,
  children,
}: {
  runId: string;
  text: string;
  children: ReactNode;
}): ReactNode {
  const { data: run } = useResource<Run>(`/agent-runs/${runId}`, KEPT_FRESH_BY_STREAM);
  return (
    <>
      {/* With no text of its own the message repeats the status. */}
      {text !== run?.statusText && <Markdown text={text} />}
      {children}
      <div
        className="inline-status"
        role="group"
        aria-label="Run status"
        data-working={run?.isTerminal === false || undefined}
      >
        {run && <RunStatus run={run} />}
      </div>
    </>
  );
}

function RunStatus({ run }: { run: Run }): ReactNode {
  const facts = [
    run.statusText,
    run.errorCode,
    run.completedAt && formatDuration(run.startedAt, run.completedAt),
    run.costMicroCents > 0 && formatMoney(run.costMicroCents),
  ];
  return (
    <>
      {run.isTerminal ? (END_ICONS[run.status] ?? <CircleAlert className="danger-text" />) : <Spinner />}
      <span>{facts.filter(Boolean).join(' · ')}</span>
      {!run.isTerminal && <StopButton runId={run.id} refreshes={`/agent-runs/${run.id}`} />}
    </>
  );
}

export function StopButton({ runId, refreshes }: { runId: string; refreshes: string }): ReactNode {
  const stop = useAction(() => api.post(`/agent-runs/${runId}/stop`), { refreshes: [refreshes] });
  return (
    <Button isSmall icon={Square} isBusy={stop.isPending} onClick={() => stop.mutate()}>
      Stop
    </Button>
  );
}
