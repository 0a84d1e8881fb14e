import type { Notice } from '../api/types';
import { language } from '../i18n/language';

export function noticeInWords({ text, translations }: Notice): string {
  return language === 'en' ? text : translations[language];
}
