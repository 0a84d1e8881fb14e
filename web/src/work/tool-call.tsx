import { TriangleAlert, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useUserName } from '../api/directory';
import type { Approval } from '../api/types';
import { rich, t } from '../i18n/translate';
import { ExactText } from '../ui/exact-text';
import { NamedValue } from './named-value';

type Call = NonNullable<Approval['toolCall']>;

const OUTSIDE_TEXT: Record<Call['outsideText'][number], string> = {
  webhook: t('a post through a webhook'),
  mcp: t('a post through MCP'),
  guest: t('a guest’s message'),
  forward: t('a forwarded message'),
  bot: t('a bot’s message'),
  tool_result: t('a tool server’s result'),
  attachment: t('an attachment'),
  summary: t('a summary made from outside text'),
  note: t('a note made from outside text'),
};

/** Nothing here folds or scrolls, so whoever reaches Approve has passed every argument. */
export function ToolCall({ call }: { call: Call }): ReactNode {
  const { name, input, requesterId, account, outsideText } = call;
  const labels = new Map(Object.entries(call.labels));
  const person = <bdi>{useUserName()(requesterId)}</bdi>;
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
            <NamedValue key={argument} name={argument} label={labels.get(argument)} value={value} />
          ))}
        </dl>
      )}
      {requesterId && !call.heldResult && (
        <p className="muted">
          {account === 'personal'
            ? rich('Asked by {person}, whose own account will be used.', { person })
            : rich('Asked by {person}. The organisation’s shared account will be used.', { person })}
        </p>
      )}
      {outsideText.length > 0 && (
        <p className="note warning">
          <TriangleAlert />
          {t('The bot had read outside text, which may have steered it: {kinds}.', {
            kinds: outsideText.map((kind) => OUTSIDE_TEXT[kind]).join(', '),
          })}
        </p>
      )}
    </div>
  );
}
