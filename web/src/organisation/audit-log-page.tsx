import { ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { AUDIT_ACTIONS } from '../../../src/people/audit/audit-actions';
import { useUsers } from '../api/directory';
import { useList, useLog } from '../api/hooks';
import type { AdminBot, AuditEntry } from '../api/types';
import { t } from '../i18n/translate';
import { daysFromNow, formatMoment } from '../lib/format';
import { Select } from '../ui/fields';
import { Section } from '../ui/layout';
import { EmptyState, Loaded } from '../ui/states';
import { ShowMore, Table } from '../ui/table';
import { actionInWords } from './audit-action-names';
import { AuditChanges, type NameOf } from './audit-changes';

const PERIODS = [
  { value: '', label: t('Any time') },
  { value: '1', label: t('Last 24 hours') },
  { value: '7', label: t('Last 7 days') },
  { value: '30', label: t('Last 30 days') },
];

const ACTIONS = [
  { value: '', label: t('Any event') },
  ...AUDIT_ACTIONS.map((action) => ({ value: action, label: actionInWords(action) })),
];

export function AuditLogPage(): ReactNode {
  const users = useUsers().data ?? [];
  const bots = useList<AdminBot>('/admin/bots').data ?? [];
  const [filter, setFilter] = useState({ actorUserId: '', targetId: '', action: '', since: '' });
  const log = useLog<AuditEntry>('/admin/audit-log', filter);
  const nameOf: NameOf = (id) => [...users, ...bots].find((named) => named.id === id)?.name;
  const choices = (
    all: string,
    named: { id: string; name: string }[],
  ): { value: string; label: string }[] => [
    { value: '', label: all },
    ...named.map(({ id, name }) => ({ value: id, label: name })),
  ];

  return (
    <Section
      title={t('Audit log')}
      description={t(
        'Every change to a person, key, bot, token, model, tool, policy or approval. Secrets are never recorded.',
      )}
    >
      <div className="row filters">
        <Select
          aria-label={t('Changed by')}
          options={choices(t('By anyone'), users)}
          onChange={({ target }) => setFilter({ ...filter, actorUserId: target.value })}
        />
        <Select
          aria-label={t('Subject')}
          options={choices(t('About anything'), [...bots, ...users])}
          onChange={({ target }) => setFilter({ ...filter, targetId: target.value })}
        />
        <Select
          aria-label={t('Event')}
          options={ACTIONS}
          onChange={({ target }) => setFilter({ ...filter, action: target.value })}
        />
        <Select
          aria-label={t('Period')}
          options={PERIODS}
          onChange={({ target }) =>
            setFilter({ ...filter, since: target.value && daysFromNow(-Number(target.value)) })
          }
        />
      </div>
      <Loaded query={log}>
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState icon={ScrollText} title={t('No changes match')}>
              {t('Widen the filters to see more.')}
            </EmptyState>
          ) : (
            <Table
              label={t('Audit log')}
              rows={rows}
              columns={[
                {
                  title: t('Event'),
                  cell: ({ action, targetId, targetName }) => (
                    <div>
                      <strong>{actionInWords(action)}</strong>
                      <p className="hint">{nameOf(targetId) ?? targetName}</p>
                    </div>
                  ),
                },
                {
                  title: t('By'),
                  cell: ({ actorUserId }) => (actorUserId ? nameOf(actorUserId) : 'Botyard'),
                },
                {
                  title: t('Changes'),
                  cell: ({ changes }) => <AuditChanges changes={changes} nameOf={nameOf} />,
                },
                { title: t('When'), kind: 'number', cell: ({ createdAt }) => formatMoment(createdAt) },
              ]}
            />
          )
        }
      </Loaded>
      <ShowMore log={log} />
    </Section>
  );
}
