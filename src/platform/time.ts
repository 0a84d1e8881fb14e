export const NEVER = new Date('9999-01-01T00:00:00Z');

export function secondsFromNow(seconds: number): Date {
  return new Date(Date.now() + seconds * 1000);
}

export const DAY_MS = 86_400_000;
/** The meter asks for the same day many times in each call, and a `Date` is slow to write. */
let lastDay = { number: NaN, text: '' };

/** The UTC day, such as `2026-05-24`. */
export function dayOf(time: Date): string {
  const number = Math.floor(time.getTime() / DAY_MS);
  if (number !== lastDay.number) lastDay = { number, text: time.toISOString().slice(0, 10) };
  return lastDay.text;
}

/** The UTC month, such as `2026-05`. */
export function monthOf(time: Date): string {
  return dayOf(time).slice(0, 7);
}

export function thisMonth(): string {
  return monthOf(new Date());
}

/** PartyFlow gives the times of runs and tasks in whole seconds. */
export function wireTime(time: Date): string {
  return `${time.toISOString().slice(0, 19)}Z`;
}
