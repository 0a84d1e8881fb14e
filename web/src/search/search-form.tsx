import { useEffect, useRef, type ChangeEvent, type ReactNode } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import { conversationName } from '../chat/conversation-label';
import { useHintedConversations, withHint } from '../chat/namesakes';
import { useReachable } from '../chat/open-conversation';
import { t } from '../i18n/translate';
import { Button } from '../ui/button';
import { SelectField, TextField } from '../ui/fields';

export function SearchForm(): ReactNode {
  const [params, setParams] = useSearchParams();
  const location = useLocation();
  const conversations = useHintedConversations().filter(({ isMember }) => isMember);
  const authors = useReachable();
  const words = useRef<HTMLInputElement>(null);
  const q = params.get('q') ?? '';

  useEffect(() => {
    words.current!.value = q;
    if (!params.size) words.current!.focus();
  }, [q, params.size, location.key]);

  function search(form: HTMLFormElement, replace: boolean): void {
    const given = [...new FormData(form)].filter(([, value]) => value !== '');
    setParams(given as [string, string][], { replace });
  }

  const filter = (name: string): object => ({
    name,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => search(target.form!, true),
  });

  return (
    <form
      className="search-form"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        search(event.currentTarget, false);
      }}
    >
      <div className="search-words">
        <TextField
          ref={words}
          label={t('Words')}
          name="q"
          type="search"
          maxLength={500}
          hint={t(
            'Put a phrase in quotation marks. A minus before a word leaves out the messages that have it.',
          )}
        />
        <Button type="submit" tone="primary">
          {t('Search')}
        </Button>
      </div>
      <SelectField
        label={t('In')}
        value={params.get('conversationId') ?? ''}
        options={[
          { value: '', label: t('All conversations') },
          ...conversations.map((each) => ({
            value: each.id,
            label: withHint(conversationName(each), each.hint),
          })),
        ]}
        {...filter('conversationId')}
      />
      <SelectField
        label={t('From')}
        value={params.get('authorId') ?? ''}
        options={[
          { value: '', label: t('Anyone') },
          ...authors.map(({ id, name, hint }) => ({ value: id, label: withHint(name, hint) })),
        ]}
        {...filter('authorId')}
      />
      <TextField
        label={t('Since')}
        type="date"
        defaultValue={params.get('since') ?? ''}
        {...filter('since')}
      />
      <TextField
        label={t('Until')}
        type="date"
        defaultValue={params.get('until') ?? ''}
        {...filter('until')}
      />
    </form>
  );
}
