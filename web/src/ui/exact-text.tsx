import type { ReactNode } from 'react';
import { t } from '../i18n/translate';

/**
 * An emoji, which is left whole, or a run of characters that draw nothing, pass for a space, turn the text round,
 * or pile up over their neighbours.
 */
const EMOJI_OR_UNSEEN =
  /\p{RGI_Emoji}|((?:[[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]--[ \n\t]]|(?<=\p{M}{4})\p{M})+)/gv;

const codeOf = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;

/** Text that a person decides on. A character that could hide or disguise part of it is shown by its code. */
export function ExactText({ text }: { text: string }): ReactNode {
  const parts: ReactNode[] = [];
  let shown = 0;
  for (const { 1: unseen, index } of text.matchAll(EMOJI_OR_UNSEEN)) {
    if (!unseen) continue;
    parts.push(
      text.slice(shown, index),
      <mark key={index} className="unseen" title={t('Characters that would not be seen')}>
        {Array.from(unseen, codeOf).join(' ')}
      </mark>,
    );
    shown = index + unseen.length;
  }
  return [...parts, text.slice(shown)];
}
