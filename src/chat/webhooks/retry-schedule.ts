import { secondsAsked } from '../../platform/outside/connections.js';

const MINUTE = 60;
const HOUR = 3600;

/** The waits between eight attempts, which span about a day. */
const DELAYS = [2, 10, MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, 17 * HOUR];

/**
 * The wait after a failed attempt, or nothing after the last. `Retry-After` only lengthens it: a short one
 * would use up all the attempts within one brief outage.
 */
export function retryDelaySeconds(attemptsMade: number, retryAfter: string = ''): number | undefined {
  const delay = DELAYS[attemptsMade - 1];
  return delay && Math.max(delay, secondsAsked(retryAfter) ?? 0);
}
