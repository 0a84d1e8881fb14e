import { Activity } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../api/client';
import { useConversations, useUserName } from '../api/directory';
import { useLog, useResource } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Bot, Run, Spend } from '../api/types';
import { conversationName } from '../chat/conversation-label';
import { formatDuration, formatMoment, humanise } from '../lib/format';
import { formatMoney } from '../lib/money';
import { ModelCallLog } from '../models/model-call-log';
import { chatPath } from '../shell/paths';
import { Badge, StatusBadge } from '../ui/badge';
import { Button } from '../ui/button';
import { CapField, capOf } from '../ui/cap-field';
import { FormDialog } from '../ui/dialog';
import { Section } from '../ui/layout';
import { EmptyState, Loaded } from '../ui/states';
import { ShowMore, Table } from '../ui/table';
import { StopButton } from '../work/run-progress';
import { SpendChart } from './spend-chart';

/** The stream covers only one's own conversations, and a bot may be working in others. */
const POLL_MS = 5000;

export function RunsTab({ bot }: { bot: Bot }): ReactNode {
  const spendPath = `/bots/${bot.id}/spend`;
  const spend = useResource<Spend>(spendPath, { refetchInterval: POLL_MS });
  const [isSettingCap, setIsSettingCap] = useState(false);

  async function setCap(fields: FormData, changed: Set<string>): Promise<void> {
    if (changed.has('cap')) await api.patch(`/bots/${bot.id}`, { maxSpendMicroCents: capOf(fields) });
    await refresh('/bots', spendPath);
  }

  return (
    <>
      <Section
        title="Spend this month"
        description="Model calls that Botyard metered, plus costs that the bot’s program reports, by UTC day."
        action={<Button onClick={() => setIsSettingCap(true)}>Set cap</Button>}
      >
        <Loaded query={spend}>
          {(month) => (
            <SpendChart spend={month} isAdminCap={month.maxSpendMicroCents !== bot.maxSpendMicroCents} />
          )}
        </Loaded>
      </Section>
      <Section title="Runs">
        <RunLog path={`/bots/${bot.id}/runs`} canStop />
      </Section>
      <ModelCallLog path={`/bots/${bot.id}/model-calls`} />
      {isSettingCap && (
        <FormDialog
          title="Monthly spend cap"
          description="A model call that could pass the cap is refused, and so are new runs once it is reached."
          submitLabel="Save cap"
          draftKey={`cap.${bot.id}`}
          onSubmit={setCap}
          onClose={() => setIsSettingCap(false)}
        >
          <CapField microCents={bot.maxSpendMicroCents} />
        </FormDialog>
      )}
    </>
  );
}

export function RunLog({ path, canStop = false }: { path: string; canStop?: boolean }): ReactNode {
  const log = useLog<Run>(path, {}, POLL_MS);
  const nameOf = useUserName();
  const conversations = useConversations().data;

  function placeOf({ conversationId }: Run): ReactNode {
    const conversation = conversations?.find(({ id }) => id === conversationId);
    if (!conversation) return <span className="muted">Private</span>;
    return (
      <Link to={chatPath(conversationId)}>
        {conversation.type === 'dm' ? 'Direct message' : conversationName(conversation)}
      </Link>
    );
  }

  return (
    <Loaded query={log}>
      {(runs) =>
        runs.length === 0 ? (
          <EmptyState icon={Activity} title="No runs yet">
            A run is a hosted bot’s answer, or a program’s longer work. People follow it in chat.
          </EmptyState>
        ) : (
          <>
            <Table
              label="Runs"
              rows={runs}
              columns={[
                { title: 'Started', cell: ({ startedAt }) => formatMoment(startedAt) },
                {
                  title: 'Status',
                  cell: ({ status, isTerminal, errorCode, stoppedByUserId }) => (
                    <span className="row">
                      {isTerminal ? (
                        <StatusBadge status={status} />
                      ) : (
                        <Badge tone="info">{humanise(status)}</Badge>
                      )}
                      {stoppedByUserId && <bdi className="muted">by {nameOf(stoppedByUserId)}</bdi>}
                      {errorCode && <code>{errorCode}</code>}
                    </span>
                  ),
                },
                { title: 'Where', cell: placeOf },
                {
                  title: 'Took',
                  kind: 'number',
                  cell: (run) => run.completedAt && formatDuration(run.startedAt, run.completedAt),
                },
                { title: 'Cost', kind: 'number', cell: ({ costMicroCents }) => formatMoney(costMicroCents) },
                canStop && {
                  title: 'Stop',
                  kind: 'controls',
                  cell: (run) => !run.isTerminal && <StopButton runId={run.id} refreshes={path} />,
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
