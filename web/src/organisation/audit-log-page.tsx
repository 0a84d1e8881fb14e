import { ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { AUDIT_ACTIONS } from '../../../src/people/audit/audit-actions';
import { useUsers } from '../api/directory';
import { useList, useLog } from '../api/hooks';
import type { AdminBot, AuditEntry } from '../api/types';
import { daysFromNow, formatMoment, humanise } from '../lib/format';
import { Select } from '../ui/fields';
import { Section } from '../ui/layout';
import { EmptyState, Loaded } from '../ui/states';
import { ShowMore, Table } from '../ui/table';
import { AuditChanges, type NameOf } from './audit-changes';

const PERIODS = [
  { value: '', label: 'Any time' },
  { value: '1', label: 'Last 24 hours' },
  { value: '7', label: 'Last 7 days' },
  { value: '30', label: 'Last 30 days' },
];

const ACTIONS = [
  { value: '', label: 'Any event' },
  ...AUDIT_ACTIONS.map((action) => ({ value: action, label: humanise(action) })),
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
      title="Audit log"
      description="Every change to a person, key, bot, token, model, tool, policy or approval. Secrets are never recorded."
    >
      <div className="row filters">
        <Select
          aria-label="Changed by"
          options={choices('By anyone', users)}
          onChange={({ target }) => setFilter({ ...filter, actorUserId: target.value })}
        />
        <Select
          aria-label="Subject"
          options={choices('About anything', [...bots, ...users])}
          onChange={({ target }) => setFilter({ ...filter, targetId: target.value })}
        />
        <Select
          aria-label="Event"
          options={ACTIONS}
          onChange={({ target }) => setFilter({ ...filter, action: target.value })}
        />
        <Select
          aria-label="Period"
          options={PERIODS}
          onChange={({ target }) =>
            setFilter({ ...filter, since: target.value && daysFromNow(-Number(target.value)) })
          }
        />
      </div>
      <Loaded query={log}>
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState icon={ScrollText} title="No changes match">
              Widen the filters to see more.
            </EmptyState>
          ) : (
            <Table
              label="Audit log"
              rows={rows}
              columns={[
                {
                  title: 'Event',
                  cell: ({ action, targetId, targetName }) => (
                    <div>
                      <strong>{humanise(action)}</strong>
                      <p className="hint">{nameOf(targetId) ?? targetName}</p>
                    </div>
                  ),
                },
                {
                  title: 'By',
                  cell: ({ actorUserId }) => (actorUserId ? nameOf(actorUserId) : 'Botyard'),
                },
                {
                  title: 'Changes',
                  cell: ({ changes }) => <AuditChanges changes={changes} nameOf={nameOf} />,
                },
                { title: 'When', kind: 'number', cell: ({ createdAt }) => formatMoment(createdAt) },
              ]}
            />
          )
        }
      </Loaded>
      <ShowMore log={log} />
    </Section>
  );
}
