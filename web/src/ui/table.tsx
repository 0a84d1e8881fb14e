import type { ReactNode } from 'react';
import type { Log } from '../api/hooks';
import { t } from '../i18n/translate';
import { Button } from './button';

interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** `controls` hides the title and keeps the column narrow. */
  kind?: 'number' | 'controls';
}

interface TableProps<Row> {
  label: string;
  rows: Row[];
  columns: (Column<Row> | false)[];
}

/** At a phone's width each row becomes a card, whose lines are named by `data-title`. */
export function Table<Row extends { id: string }>({ label, rows, columns }: TableProps<Row>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  return (
    <table className="table" aria-label={label}>
      <thead>
        <tr>
          {shown.map(({ title, kind }) => (
            <th key={title} scope="col" className={kind}>
              <span className={kind === 'controls' ? 'visually-hidden' : undefined}>{title}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>
            {shown.map(({ title, cell, kind }) => (
              <td key={title} className={kind} data-title={title}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A column with one button in each row. `labelOf` tells the buttons apart for a screen reader. */
export function buttonColumn<Row>(
  title: string,
  labelOf: (row: Row) => string,
  onPress: (row: Row) => void,
): Column<Row> {
  return {
    title,
    kind: 'controls',
    cell: (row) => (
      <Button tone="ghost" isSmall aria-label={labelOf(row)} onClick={() => onPress(row)}>
        {title}
      </Button>
    ),
  };
}

export function ShowMore({ log }: { log: Log<unknown> }): ReactNode {
  if (!log.hasNextPage) return null;
  return (
    <div className="show-more">
      <Button isBusy={log.isFetchingNextPage} onClick={() => void log.fetchNextPage()}>
        {t('Show more')}
      </Button>
    </div>
  );
}
