import type { ReactNode } from 'react';
import { reveal } from '../lib/reveal';

export interface Option {
  key: string;
  content: ReactNode;
  onPick: () => void;
}

interface OptionListProps {
  id: string;
  label: string;
  options: Option[];
  activeIndex: number;
}

/** The rows under a text field that keeps the focus; it names the active one as `${id}-${index}`. */
export function OptionList({ id, label, options, activeIndex }: OptionListProps): ReactNode {
  return (
    <ul id={id} className="options" role="listbox" aria-label={label} tabIndex={0}>
      {options.map(({ key, content, onPick }, index) => (
        <li
          key={key}
          id={`${id}-${index}`}
          ref={index === activeIndex ? reveal : undefined}
          role="option"
          aria-selected={index === activeIndex}
          onMouseDown={(event) => event.preventDefault()}
          onClick={onPick}
        >
          {content}
        </li>
      ))}
    </ul>
  );
}
