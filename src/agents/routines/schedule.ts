// The console bundles this file to show the coming times, so it imports nothing of the server's.
import { Cron } from 'croner';

const MINUTE_MS = 60_000;

export interface Schedule {
  cron: string;
  timeZone: string;
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return /^[a-z]/i.test(new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}

/** Five fields that name a time which comes. Croner would also take seconds, years and a single date. */
export function isCron(cron: string): boolean {
  try {
    return /^[^\s:]+( [^\s:]+){4}$/.test(cron) && new Cron(cron).nextRun() !== null;
  } catch {
    return false;
  }
}

/** A time of day that the clocks skip comes as they jump, and one that they repeat comes the first time. */
export function nextAfter({ cron, timeZone }: Schedule, time: Date): Date {
  return new Cron(cron, { timezone: timeZone }).nextRun(time) as Date;
}

/** The last due time up to `now`, given one that has passed. It halves the span, since an outage may be long. */
export function latestDue(schedule: Schedule, passed: Date, now: Date): Date {
  let [latest, limit] = [passed, now.getTime()];
  while (limit - latest.getTime() >= MINUTE_MS) {
    const middle = Math.floor((latest.getTime() + limit) / 2);
    const next = nextAfter(schedule, new Date(middle));
    if (next <= now) latest = next;
    else limit = middle;
  }
  return latest;
}
