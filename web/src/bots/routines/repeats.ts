import type { Choice } from '../../api/types';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export const CUSTOM = 'custom';

/** Each value is the last three fields of a cron expression. */
export const REPEATS: Choice[] = [
  { value: '* * 1-5', label: 'Every weekday' },
  { value: '* * *', label: 'Every day' },
  ...WEEKDAYS.map((day, index) => ({ value: `* * ${(index + 1) % 7}`, label: `Every ${day}` })),
  { value: '1 * *', label: 'On the first of every month' },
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
  return simple ? `${simple.repeat.label} at ${simple.time}` : cron;
}
