import { IntlMessageFormat } from 'intl-messageformat';
import { Children, type ReactNode } from 'react';
import { language, locale } from './language';
import type RUSSIAN from './ru.json';

/** An English text in ICU message format. One that has no Russian translation does not compile. */
export type Text = keyof typeof RUSSIAN;

const translations: Partial<Record<Text, string>> =
  language === 'ru' ? (await import('./ru.json')).default : {};
const formats = new Map<Text, IntlMessageFormat>();

function formatOf(text: Text): IntlMessageFormat {
  const format = formats.get(text) ?? new IntlMessageFormat(translations[text] ?? text, locale);
  formats.set(text, format);
  return format;
}

/** A text in the reader's language. Values are put in as they are, and are never read as markup. */
export function t(text: Text, values?: Record<string, string | number>): string {
  const words = translations[text] ?? text;
  // Most texts have no ICU syntax, and making a format for each would slow the first screen.
  return /[{<']/.test(words) ? String(formatOf(text).format(values)) : words;
}

/** The same for a text with elements in it: a value may be a node, or the function that draws a `<tag>`. */
export function rich(
  text: Text,
  values: Record<string, ReactNode | ((inner: ReactNode) => ReactNode)>,
): ReactNode {
  const drawn = Object.entries(values).map(
    ([name, value]) =>
      [
        name,
        typeof value === 'function' ? (inner: ReactNode[]) => value(Children.toArray(inner)) : value,
      ] as const,
  );
  return Children.toArray(formatOf(text).format<ReactNode>(Object.fromEntries(drawn)));
}
