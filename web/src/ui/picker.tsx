import { useId, useState, type ReactNode } from 'react';
import { t } from '../i18n/translate';
import { includesText } from '../lib/format';
import { useActiveOption } from '../lib/use-active-option';
import { OptionList, type Option } from './option-list';

const MOST_ROWS = 50;

export interface NamedOption extends Option {
  name: string;
}

/** A search field over a list, for the keyboard as much as the pointer. */
export function Picker({ label, options }: { label: string; options: NamedOption[] }): ReactNode {
  const [search, setSearch] = useState('');
  const matches = options.filter(({ name }) => includesText(name, search)).slice(0, MOST_ROWS);
  const active = useActiveOption(matches.length);
  const listId = useId();
  const hasMatches = matches.length > 0;

  return (
    <div className="picker">
      <input
        className="input"
        role="combobox"
        aria-label={label}
        aria-expanded={hasMatches}
        aria-controls={hasMatches ? listId : undefined}
        aria-activedescendant={hasMatches ? `${listId}-${active.index}` : undefined}
        placeholder={label}
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          active.reset();
        }}
        onKeyDown={(event) => {
          if (active.onArrow(event) || event.key !== 'Enter' || event.nativeEvent.isComposing) return;
          event.preventDefault();
          matches[active.index]?.onPick();
        }}
      />
      {hasMatches ? (
        <OptionList id={listId} label={t('Matches')} options={matches} activeIndex={active.index} />
      ) : (
        <p className="muted picker-empty">
          {search ? t('Nothing by that name.') : t('Nobody to choose from yet.')}
        </p>
      )}
    </div>
  );
}
