import { Search, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation, useSearchParams } from 'react-router';
import { useLog } from '../api/hooks';
import type { FoundMessage } from '../api/types';
import { conversationName } from '../chat/conversation-label';
import { useHintedConversations } from '../chat/namesakes';
import { t } from '../i18n/translate';
import { formatDateTime } from '../lib/format';
import { Page } from '../shell/page';
import { placeOfMessage } from '../shell/paths';
import { BotTag } from '../ui/badge';
import { EmptyState, Loaded } from '../ui/states';
import { ShowMore } from '../ui/table';
import { SearchForm } from './search-form';

/** A moment of a day in the reader's time zone. The day comes from the address bar, so it may be invalid. */
function momentOf(day: string | undefined, clock: string): string | undefined {
  return day && new Date(`${day}T${clock}`).toJSON();
}

/** The search lives in the address, so that a reload, a link and the way back all keep it. */
export function SearchPage(): ReactNode {
  const [params] = useSearchParams();
  const { key } = useLocation();
  return (
    <Page title={t('Search')}>
      <SearchForm />
      {params.get('q')?.trim() ? (
        <Results key={key} search={Object.fromEntries(params)} />
      ) : (
        <EmptyState icon={Search} title={t('Find a message')}>
          {t('Search the text and the file names of all your conversations.')}
        </EmptyState>
      )}
    </Page>
  );
}

function Results({ search }: { search: Record<string, string> }): ReactNode {
  const { q, conversationId, authorId, since, until } = search;
  const log = useLog<FoundMessage>('/search/messages', {
    q,
    conversationId,
    authorId,
    since: momentOf(since, '00:00:00'),
    until: momentOf(until, '23:59:59.999'),
  });
  return (
    <Loaded query={log}>
      {(messages) =>
        messages.length === 0 ? (
          <div role="status">
            <EmptyState icon={SearchX} title={t('Nothing found')}>
              {t('Try fewer words or filters. Only conversations that you are in are searched.')}
            </EmptyState>
          </div>
        ) : (
          <div>
            <ul className="search-results" aria-label={t('Results')}>
              {messages.map((message) => (
                <Result key={message.id} message={message} />
              ))}
            </ul>
            <ShowMore log={log} />
          </div>
        )
      }
    </Loaded>
  );
}

function Result({ message }: { message: FoundMessage }): ReactNode {
  const { author, conversationId, parentMessageId, createdAt, excerpt } = message;
  const conversation = useHintedConversations().find(({ id }) => id === conversationId);
  return (
    <li>
      <Link to={placeOfMessage(message)}>
        <span className="row">
          <bdi className="author">{author.name}</bdi>
          {author.type === 'bot' && <BotTag />}
          {conversation && <bdi className="hint">{conversationName(conversation)}</bdi>}
          {parentMessageId && <span className="hint">{t('in a thread')}</span>}
          <time className="hint" dateTime={createdAt}>
            {formatDateTime(createdAt)}
          </time>
        </span>
        <p dir="auto">
          {excerpt.map(({ text, isMatch }, position) =>
            isMatch ? <mark key={position}>{text}</mark> : text,
          )}
        </p>
      </Link>
    </li>
  );
}
