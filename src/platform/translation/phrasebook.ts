// The console bundles this file, so it imports nothing.

/**
 * Translations of what the server writes in English. In a key, `{name}` stands for any text, and `{word}` for one of
 * `words`. A `|` marks a place where the server joins two pieces.
 */
export interface Phrases {
  sentences: Record<string, string>;
  /** What follows a colon or a field's name. */
  clauses: Record<string, string>;
  words: Record<string, string>;
}

export interface Phrasebook {
  /** Translates the phrases that it knows in a text. The rest, such as a provider's own words, stays. */
  translate: (text: string) => string;
  /** Botyard speaks for a hosted bot in a whole message, or in lines in italics below its answer. The bot's own words stay. */
  translateForBot: (text: string) => string;
}

export const UNTRANSLATED: Phrasebook = { translate: (text) => text, translateForBot: (text) => text };

/** No text of Botyard's own is longer, and a long one would be slow to search. */
const LONGEST_TEXT = 2000;

function patternOf(key: string): string {
  return key
    .replaceAll('|', '')
    .replace(/[.*+?^$()[\]\\]/g, '\\$&')
    .replace(/\{(\w+)\}$/, '(?<$1>.+)')
    .replace(/\{(\w+)\}/g, '(?<$1>.{1,200}?)');
}

function entriesOf(part: Record<string, string>, start: string, end: string): [RegExp, string][] {
  const fixedLength = (key: string): number => key.replace(/\{\w+\}/g, '').length;
  return Object.entries(part)
    .sort(([a], [b]) => fixedLength(b) - fixedLength(a))
    .map(([key, translation]) => [new RegExp(`(?<=${start})${patternOf(key)}(?=${end})`), translation]);
}

export function phrasebook({ sentences, clauses, words }: Phrases): Phrasebook {
  const known = new Map(Object.entries(words));
  const entries = [
    ...entriesOf(sentences, '^|\\s', '$|[\\s.:]'),
    ...entriesOf(clauses, '^|: ', '$|\\.(?: |$)| \\('),
  ];

  function withEntry(text: string, [pattern, translation]: [RegExp, string]): string {
    const match = pattern.exec(text);
    if (!match) return text;
    const filled = translation.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = match.groups?.[name] ?? '';
      return (name === 'word' && known.get(value)) || value;
    });
    return text.slice(0, match.index) + filled + text.slice(match.index + match[0].length);
  }

  const translate = (text: string): string =>
    text.length > LONGEST_TEXT ? text : entries.reduce(withEntry, text);
  return {
    translate,
    translateForBot: (text) =>
      Object.hasOwn(sentences, text) ? translate(text) : text.replace(/(?<=^_)[A-Z].*\.(?=_$)/gm, translate),
  };
}
