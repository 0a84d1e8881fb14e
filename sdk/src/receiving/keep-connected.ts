import { backoffMs, pause } from '../backoff.js';
import { hasStatus, isTransient } from '../errors.js';
import type { Dispatcher } from './dispatcher.js';

/** Repeats `read` until the bot stops or is refused. An outage is reported once, at its start. */
export async function keepConnected(
  { stopping, report }: Dispatcher,
  read: (connected: () => void) => Promise<void>,
): Promise<void> {
  let failures = 0;
  while (!stopping.aborted) {
    try {
      await read(() => (failures = 0));
      failures = 0;
    } catch (error) {
      if (stopping.aborted) return;
      if (!isTransient(error) && !hasStatus(error, 500)) throw error;
      if (++failures === 1) report(error);
      await pause(backoffMs(failures, error), stopping);
    }
  }
}
