import { Activity } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../api/client';
import { useConversations, useUserName } from '../api/directory';
import { useLog, useResource } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Bot, Run, Spend } from '../api/types';
import { conversationName } from '../chat/conversation-label';
import { t } from '../i18n/translate';
import { formatDuration, formatMoment } from '../lib/format';
import { formatMoney } from '../lib/money';
import { ModelCallLog } from '../models/model-call-log';
import { chatPath } from '../shell/paths';
import { Badge, StatusBadge, statusInWords } from '../ui/badge';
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
        title={t('Spend this month')}
        description={t(
          'Model calls that Botyard metered, plus costs that the bot’s program reports, by UTC day.',
        )}
        action={<Button onClick={() => setIsSettingCap(true)}>{t('Set cap')}</Button>}
      >
        <Loaded query={spend}>
          {(month) => (
            <SpendChart spend={month} isAdminCap={month.maxSpendMicroCents !== bot.maxSpendMicroCents} />
          )}
        </Loaded>
      </Section>
      <Section title={t('Runs')}>
        <RunLog path={`/bots/${bot.id}/runs`} canStop />
      </Section>
      <ModelCallLog path={`/bots/${bot.id}/model-calls`} />
      {isSettingCap && (
        <FormDialog
          title={t('Monthly spend cap')}
          description={t(
            'A model call that could pass the cap is refused, and so are new runs once it is reached.',
          )}
          submitLabel={t('Save cap')}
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
    if (!conversation) return <span className="muted">{t('Private')}</span>;
    return (
      <Link to={chatPath(conversationId)}>
        {conversation.type === 'dm' ? t('Direct message') : conversationName(conversation)}
      </Link>
    );
  }

  return (
    <Loaded query={log}>
      {(runs) =>
        runs.length === 0 ? (
          <EmptyState icon={Activity} title={t('No runs yet')}>
            {t('A run is a hosted bot’s answer, or a program’s longer work. People follow it in chat.')}
          </EmptyState>
        ) : (
          <>
            <Table
              label={t('Runs')}
              rows={runs}
              columns={[
                { title: t('Started'), cell: ({ startedAt }) => formatMoment(startedAt) },
                {
                  title: t('Status'),
                  cell: ({ status, isTerminal, errorCode, stoppedByUserId }) => (
                    <span className="row">
                      {isTerminal ? (
                        <StatusBadge status={status} />
                      ) : (
                        <Badge tone="info">{statusInWords(status)}</Badge>
                      )}
                      {stoppedByUserId && (
                        <bdi className="muted">{t('by {stopper}', { stopper: nameOf(stoppedByUserId) })}</bdi>
                      )}
                      {errorCode && <code>{errorCode}</code>}
                    </span>
                  ),
                },
                { title: t('Where'), cell: placeOf },
                {
                  title: t('Took'),
                  kind: 'number',
                  cell: (run) => run.completedAt && formatDuration(run.startedAt, run.completedAt),
                },
                {
                  title: t('Cost'),
                  kind: 'number',
                  cell: ({ costMicroCents }) => formatMoney(costMicroCents),
                },
                canStop && {
                  title: t('Stop'),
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
