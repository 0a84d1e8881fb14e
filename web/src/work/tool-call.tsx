import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Approval } from '../api/types';
import { t } from '../i18n/translate';
import { ExactText } from '../ui/exact-text';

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

/** Text keeps its own lines. Any other value is JSON and is marked so, which tells 5 from "5". */
export function NamedValue({ name, value }: { name: string; value: unknown }): ReactNode {
  const isText = typeof value === 'string' && value.trim() !== '';
  return (
    <div>
      <dt>
        <bdi>
          <ExactText text={name} />
        </bdi>
        {!isText && <span className="badge">{'JSON'}</span>}
      </dt>
      <dd>
        <pre>
          <ExactText text={isText ? value : JSON.stringify(value, null, 2)} />
        </pre>
      </dd>
    </div>
  );
}
