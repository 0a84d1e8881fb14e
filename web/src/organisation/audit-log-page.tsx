import { ScrollText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { AUDIT_ACTIONS } from '../../../src/people/audit/audit-actions';
import { useUsers } from '../api/directory';
import { useList, useLog } from '../api/hooks';
import type { AdminBot, ApiKey, AuditEntry } from '../api/types';
import { daysFromNow, formatMoment, humanise } from '../lib/format';
import { Select } from '../ui/fields';
import { Section } from '../ui/layout';
import { EmptyState, Loaded } from '../ui/states';
import { ShowMore, Table } from '../ui/table';

const LONGEST_VALUE = 120;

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

/** The names that entries record, newest last. They name what no list holds, such as a deleted bot. */
function recordedNames(entries: AuditEntry[]): { id: string; name: string }[] {
  return entries
    .flatMap(({ targetId: id, changes }) =>
      typeof changes.name?.to === 'string' ? { id, name: changes.name.to } : [],
    )
    .reverse();
}

export function AuditLogPage(): ReactNode {
  const users = useUsers().data ?? [];
  const bots = useList<AdminBot>('/admin/bots').data ?? [];
  const keys = useList<ApiKey>('/api-keys').data ?? [];
  const [filter, setFilter] = useState({ actorUserId: '', targetId: '', action: '', since: '' });
  const log = useLog<AuditEntry>('/admin/audit-log', filter);
  const names = new Map(
    [...recordedNames(log.data ?? []), ...users, ...bots, ...keys].map(({ id, name }) => [id, name]),
  );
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
      description="Every change to a person, key, bot, token, policy or approval. Secrets are never recorded."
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
                  cell: ({ action, targetId }) => (
                    <div>
                      <strong>{humanise(action)}</strong>
                      <p className="hint">
                        {names.get(targetId) ?? <code title={targetId}>…{targetId.slice(-8)}</code>}
                      </p>
                    </div>
                  ),
                },
                {
                  title: 'By',
                  cell: ({ actorUserId }) => (actorUserId ? names.get(actorUserId) : 'Botyard'),
                },
                { title: 'Changes', cell: ({ changes }) => <Changes changes={changes} names={names} /> },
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

const isBlank = (value: unknown): boolean => (value ?? '') === '';

function Changes({
  changes,
  names,
}: {
  changes: AuditEntry['changes'];
  names: Map<string, string>;
}): ReactNode {
  function show(value: unknown): ReactNode {
    if (isBlank(value)) return <i>none</i>;
    const text = typeof value === 'string' ? (names.get(value) ?? value) : JSON.stringify(value);
    const isLong = text.length > LONGEST_VALUE;
    return <bdi title={isLong ? text : undefined}>{isLong ? `${text.slice(0, LONGEST_VALUE)}…` : text}</bdi>;
  }

  return (
    <ul className="changes">
      {Object.entries(changes)
        .filter(([, { from, to }]) => !isBlank(from) || !isBlank(to))
        .map(([field, { from, to }]) => (
          <li key={field}>
            <span className="muted">{field}</span>{' '}
            {!isBlank(from) && (
              <>
                <del>{show(from)}</del> →{' '}
              </>
            )}
            {show(to)}
          </li>
        ))}
    </ul>
  );
}
