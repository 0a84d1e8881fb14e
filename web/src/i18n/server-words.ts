import { phrasebook, UNTRANSLATED } from '../../../src/platform/translation/phrasebook';
import { language } from './language';

/** The server writes and stores English, for programs and people alike. Each reader's console translates it. */
export const { translate: inReadersWords, translateForBot: botsTextInReadersWords } =
  language === 'ru'
    ? phrasebook((await import('../../../src/platform/translation/server-ru.json')).default)
    : UNTRANSLATED;
