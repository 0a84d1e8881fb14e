export const NEVER = new Date('9999-01-01T00:00:00Z');

export function secondsFromNow(seconds: number): Date {
  return new Date(Date.now() + seconds * 1000);
}

/** The UTC day, such as `2026-05-24`. */
export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

/** The UTC month, such as `2026-05`. */
export function monthOf(time: Date): string {
  return time.toISOString().slice(0, 7);
}

export function thisMonth(): string {
  return monthOf(new Date());
}

/** PartyFlow gives the times of runs and tasks in whole seconds. */
export function wireTime(time: Date): string {
  return `${time.toISOString().slice(0, 19)}Z`;
}
