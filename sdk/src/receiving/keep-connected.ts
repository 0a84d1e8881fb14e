import { backoffMs, pause } from '../backoff.js';
import { hasStatus, isTransient } from '../errors.js';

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
