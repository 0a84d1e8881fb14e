import type { Choice } from '../../api/types';
import { t } from '../../i18n/translate';

export const CUSTOM = 'custom';

/** Each value is the last three fields of a cron expression. */
export const REPEATS: Choice[] = [
  { value: '* * 1-5', label: t('Every weekday') },
  { value: '* * *', label: t('Every day') },
  { value: '* * 1', label: t('Every Monday') },
  { value: '* * 2', label: t('Every Tuesday') },
  { value: '* * 3', label: t('Every Wednesday') },
  { value: '* * 4', label: t('Every Thursday') },
  { value: '* * 5', label: t('Every Friday') },
  { value: '* * 6', label: t('Every Saturday') },
  { value: '* * 0', label: t('Every Sunday') },
  { value: '1 * *', label: t('On the first of every month') },
];

/** The choice and the time of day that an expression stands for, if it is that simple. */
export function readCron(cron: string): { repeat: Choice; time: string } | undefined {
  const [, minute = '', hour = '', days] = /^(\d\d?) (\d\d?) (.+)$/.exec(cron) ?? [];
  const repeat = REPEATS.find(({ value }) => value === days);
  return repeat && { repeat, time: `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` };
}

export function writeCron(days: string, time: string): string {
  const [hour, minute] = time.split(':').map(Number);
  return `${minute} ${hour} ${days}`;
}

export function cronInWords(cron: string): string {
  const simple = readCron(cron);
  return simple ? t('{days} at {time}', { days: simple.repeat.label, time: simple.time }) : cron;
}
