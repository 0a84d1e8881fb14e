import { Locale } from '../../identity/preferences/preferences.js';
import { User } from '../../identity/users/user.entity.js';
import { ENGLISH } from './en.js';
import { RUSSIAN } from './ru.js';
import { Wording } from './wording.js';

const WORDINGS: Record<Locale, Wording> = { en: ENGLISH, ru: RUSSIAN };

/** Mail has no browser to follow, so it is in English until the person chooses a language. */
export function wordingFor({ locale }: User): Wording {
  return WORDINGS[locale ?? 'en'];
}
