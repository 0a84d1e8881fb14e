import type { ReactNode } from 'react';
import { ExactText } from '../ui/exact-text';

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
