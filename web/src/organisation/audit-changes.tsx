import type { ReactNode } from 'react';
import type { AuditEntry } from '../api/types';
import { fieldInWords, formatDateTime, humanise } from '../lib/format';
import { formatExactMoney } from '../lib/money';

const LONGEST_VALUE = 120;
const MONEY_FIELDS = /(?:MicroCents|Price)$/;
const CODED_FIELDS = /(?:localExecution(?:Ceiling)?|eventTypes)$/;

export type NameOf = (id: string) => string | undefined;

const isBlank = (value: unknown): boolean => (value ?? '') === '';

function inWords(field: string, value: unknown, nameOf: NameOf): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return MONEY_FIELDS.test(field) ? formatExactMoney(value) : String(value);
  if (typeof value !== 'string') {
    const parts = Object.entries(value as object).filter(([, part]) => !isBlank(part));
    const words = parts.map(([key, part]) => inWords(Array.isArray(value) ? field : key, part, nameOf));
    return words.join(Array.isArray(value) ? ', ' : ' ') || 'none';
  }
  if (/Ids?$/.test(field)) return nameOf(value) ?? '';
  if (field.endsWith('At')) return formatDateTime(value);
  return CODED_FIELDS.test(field) ? humanise(value).toLowerCase() : value;
}

function Value({ text }: { text: string }): ReactNode {
  if (!text) return <i>none</i>;
  const isLong = text.length > LONGEST_VALUE;
  return <bdi title={isLong ? text : undefined}>{isLong ? `${text.slice(0, LONGEST_VALUE)}…` : text}</bdi>;
}

/** Leaves out the ids that have no name for an administrator, such as a run's or a private conversation's. */
export function AuditChanges({
  changes,
  nameOf,
}: {
  changes: AuditEntry['changes'];
  nameOf: NameOf;
}): ReactNode {
  const lines = Object.entries(changes).map(([field, change]) => {
    const [from = '', to = ''] = [change.from, change.to].map((value) =>
      isBlank(value) ? '' : inWords(field, value, nameOf),
    );
    return { field, from, to };
  });
  return (
    <ul className="changes">
      {lines
        .filter(({ from, to }) => from || to)
        .map(({ field, from, to }) => (
          <li key={field}>
            <span className="muted">{fieldInWords(field)}</span>{' '}
            {from && (
              <>
                <del>
                  <Value text={from} />
                </del>{' '}
                →{' '}
              </>
            )}
            <Value text={to} />
          </li>
        ))}
    </ul>
  );
}
