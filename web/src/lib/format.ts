import { locale } from '../i18n/language';
import { t } from '../i18n/translate';
import { FIELD_NAMES } from './field-names';

const DAY_MS = 86_400_000;

const clock = new Intl.DateTimeFormat(locale, { timeStyle: 'short' });
const date = new Intl.DateTimeFormat(locale, { dateStyle: 'medium' });
const longDate = new Intl.DateTimeFormat(locale, { dateStyle: 'full' });
const dateTime = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });

export const formatClock = (time: string): string => clock.format(new Date(time));
export const formatDate = (time: string): string => date.format(new Date(time));
export const formatDateTime = (time: string): string => dateTime.format(new Date(time));

export function isSameDay(first: string | number, second: string | number): boolean {
  return new Date(first).toDateString() === new Date(second).toDateString();
}

export function formatDay(time: string): string {
  if (isSameDay(time, Date.now())) return t('Today');
  return isSameDay(time, Date.now() - DAY_MS) ? t('Yesterday') : longDate.format(new Date(time));
}

/** The time alone when it is today. */
export function formatMoment(time: string): string {
  return isSameDay(time, Date.now()) ? formatClock(time) : formatDateTime(time);
}

export function formatInZone(timeZone: string, time: Date | string): string {
  const day = { weekday: 'short', day: 'numeric', month: 'short' } as const;
  return new Date(time).toLocaleString(locale, { ...day, hour: '2-digit', minute: '2-digit', timeZone });
}

export function daysFromNow(days: number): string {
  return new Date(Date.now() + days * DAY_MS).toISOString();
}

export function formatDuration(from: string, to: string): string {
  return formatSeconds((Date.parse(to) - Date.parse(from)) / 1000);
}

function fixed(amount: number, digits: number): string {
  return amount.toLocaleString(locale, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: false,
  });
}

export function formatSeconds(seconds: number): string {
  if (seconds < 60) return t('{amount} s', { amount: fixed(seconds, seconds < 10 ? 1 : 0) });
  return seconds < 3600
    ? t('{amount} min', { amount: Math.round(seconds / 60) })
    : t('{amount} h', { amount: fixed(seconds / 3600, 1) });
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return t('{amount} B', { amount: bytes });
  return bytes < 1e6
    ? t('{amount} kB', { amount: Math.round(bytes / 1e3) })
    : t('{amount} MB', { amount: fixed(bytes / 1e6, 1) });
}

export const formatCount = (count: number): string => count.toLocaleString(locale);

function wordsOf(code: string): string {
  return code
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[_.-]/g, ' ')
    .replace(/\b(api|url)\b/g, (letters) => letters.toUpperCase());
}

/** `in_progress` and `api_key.created` as a person would write them. */
export function humanise(code: string): string {
  const words = wordsOf(code);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A field of the API, such as `commands[2].usage` or `ownerUserId`, as the console's screens call it. */
export function fieldInWords(path: string): string {
  const field = path.replace(/^.*\.|\[\d+\]/g, '');
  return FIELD_NAMES.get(field) ?? wordsOf(field.replace(/(User)?Id$|MicroCents$/, ''));
}

/** Names that differ only in letter case, or in how an accent is encoded, are one name. */
export const folded = (name: string): string => name.normalize('NFC').toLowerCase();

export function includesText(text: string, search: string): boolean {
  return folded(text).includes(folded(search.trim()));
}
