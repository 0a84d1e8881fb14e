const MICRO_CENTS_PER_DOLLAR = 100_000_000;
const DAY_MS = 86_400_000;

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const date = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const longDate = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' });
const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const formatClock = (time: string): string => clock.format(new Date(time));
export const formatDate = (time: string): string => date.format(new Date(time));
export const formatDateTime = (time: string): string => dateTime.format(new Date(time));

export function isSameDay(first: string | number, second: string | number): boolean {
  return new Date(first).toDateString() === new Date(second).toDateString();
}

export function formatDay(time: string): string {
  if (isSameDay(time, Date.now())) return 'Today';
  return isSameDay(time, Date.now() - DAY_MS) ? 'Yesterday' : longDate.format(new Date(time));
}

/** The time alone when it is today. */
export function formatMoment(time: string): string {
  return isSameDay(time, Date.now()) ? formatClock(time) : formatDateTime(time);
}

export function daysFromNow(days: number): string {
  return new Date(Date.now() + days * DAY_MS).toISOString();
}

export function formatDuration(from: string, to: string): string {
  const seconds = (Date.parse(to) - Date.parse(from)) / 1000;
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 3600 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export const toDollars = (microCents: number): number => microCents / MICRO_CENTS_PER_DOLLAR;
export const toMicroCents = (dollars: number): number => Math.round(dollars * MICRO_CENTS_PER_DOLLAR);

/** One run often costs less than a cent, so small sums keep more digits. */
export function formatMoney(microCents: number): string {
  const dollars = toDollars(microCents);
  return dollars.toLocaleString('en-US', {
    style: 'currency',
    currency: 'USD',
    maximumFractionDigits: dollars < 0.1 ? 4 : 2,
  });
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** `in_progress` and `api_key.created` as a person would write them. */
export function humanise(code: string): string {
  const words = code
    .toLowerCase()
    .replace(/[_.-]/g, ' ')
    .replace(/\bapi\b/, 'API');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function includesText(text: string, search: string): boolean {
  return text.toLowerCase().includes(search.trim().toLowerCase());
}
