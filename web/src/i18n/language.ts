const SAVED = 'botyard-language';

/** Each language's name, in that language. */
export const LANGUAGES = { en: 'English', ru: 'Русский' };

export type Language = keyof typeof LANGUAGES;

const isLanguage = (code: string | null): code is Language => code !== null && Object.hasOwn(LANGUAGES, code);
const languageOf = (tag: string): string => new Intl.Locale(tag).language;

function chosen(): Language {
  return [localStorage.getItem(SAVED), ...navigator.languages.map(languageOf)].find(isLanguage) ?? 'en';
}

/** It is fixed while the page is open, so texts can be worded when their module loads. */
export const language: Language = chosen();

/** The browser's own variant of the language, such as `en-GB`, which decides how dates and numbers look. */
export const locale: string = navigator.languages.find((tag) => languageOf(tag) === language) ?? language;

/** Applies a person's preference, where `null` follows the browser. Drafts survive the reload. */
export function preferLanguage(preferred: Language | null): void {
  if (preferred) localStorage.setItem(SAVED, preferred);
  else localStorage.removeItem(SAVED);
  if (chosen() !== language) location.reload();
}
