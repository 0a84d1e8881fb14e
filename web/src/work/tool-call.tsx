import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Approval } from '../api/types';
import { t } from '../i18n/translate';
import { ExactText } from '../ui/exact-text';
import { NamedValue } from './named-value';

/** Nothing here folds or scrolls, so whoever reaches Approve has passed every argument. */
export function ToolCall({ call: { name, input } }: { call: NonNullable<Approval['toolCall']> }): ReactNode {
  const entries = Object.entries(input);
  return (
    <div className="tool-call" role="group" aria-label={t('Tool call')}>
      <p className="row">
        <Wrench />
        <code>
          <ExactText text={name} />
        </code>
        {entries.length === 0 && <span className="muted">{t('with no arguments')}</span>}
      </p>
      {entries.length > 0 && (
        <dl className="values">
          {entries.map(([argument, value]) => (
            <NamedValue key={argument} name={argument} value={value} />
          ))}
        </dl>
      )}
    </div>
  );
}
