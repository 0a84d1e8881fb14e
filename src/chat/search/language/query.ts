import { phraseOf, soughtWordsOf, Word } from './words.js';

export interface ParsedQuery {
  /** For `to_tsquery`. Empty when the query has no words. */
  expression: string;
  /** The words to highlight. */
  wanted: Word[];
}

/** Phones and word processors put their own quotation marks in place of the plain one. */
const QUOTES = /[“”„«»「」＂]/g;
const TERM = /(-?)(?:"([^"]*)"?|([^\s"]+))/g;

/** Every word and `"phrase"` must be there, and none that has a minus before it. */
export function parseQuery(query: string): ParsedQuery {
  const terms = [...query.replace(QUOTES, '"').matchAll(TERM)]
    .map(([, minus, phrase, word = '']) => ({
      // An option such as --force is looked for, not left out.
      isExcluded: minus === '-' && !word.startsWith('-'),
      words: soughtWordsOf(phrase ?? word),
    }))
    .filter(({ words }) => words.length > 0);
  return {
    expression: terms
      .map(({ isExcluded, words }) => `${isExcluded ? '!' : ''}(${phraseOf(words)})`)
      .join(' & '),
    wanted: terms.flatMap(({ isExcluded, words }) => (isExcluded ? [] : words)),
  };
}
