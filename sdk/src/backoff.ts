import { setTimeout as sleep } from 'node:timers/promises';
import { BotyardError, hasStatus, isTransient } from './errors.js';

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 10_000;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Never shorter than `Retry-After`, and spread out, so that bots do not all come back at once. */
export function backoffMs(failures: number, error: unknown): number {
  const ceiling = Math.min(FIRST_PAUSE_MS * 2 ** (failures - 1), LONGEST_PAUSE_MS);
  return Math.max(
    ceiling * (0.5 + Math.random() / 2),
    error instanceof BotyardError ? error.retryAfterMs : 0,
  );
}

/** Ends early, and without an error, when the signal aborts. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(Math.min(ms, LONGEST_TIMER_MS), undefined, { signal }).catch(() => undefined);
}

/** Waits for `work`, but no longer than `ms`. */
export async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  const over = new AbortController();
  await Promise.race([work, pause(ms, over.signal)]).finally(() => over.abort());
}

/** Repeats `read` until it gives `true`, the signal aborts or the bot is refused. An outage is reported at its start. */
export async function keepConnected(
  signal: AbortSignal,
  report: (error: unknown) => void,
  read: (connected: () => void) => Promise<boolean | void>,
): Promise<void> {
  let failures = 0;
  while (!signal.aborted) {
    try {
      if (await read(() => (failures = 0))) return;
      failures = 0;
    } catch (error) {
      if (signal.aborted) return;
      if (!isTransient(error) && !hasStatus(error, 500)) throw error;
      if (++failures === 1) report(error);
      await pause(backoffMs(failures, error), signal);
    }
  }
}
