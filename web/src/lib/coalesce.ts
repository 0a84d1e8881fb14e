const PAUSE_MS = 300;
const isWantedAgain = new Map<string, boolean>();

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Runs `job` now, and once more after a pause however often it was asked for meanwhile. A busy bot thus
 * cannot spend the person's rate limit. A failed job is dropped: the catch-up after a reconnect covers it.
 */
export function coalesce(key: string, job: () => Promise<unknown>): void {
  const isRunning = isWantedAgain.has(key);
  isWantedAgain.set(key, true);
  if (!isRunning) void runWhileWanted(key, job);
}

async function runWhileWanted(key: string, job: () => Promise<unknown>): Promise<void> {
  while (isWantedAgain.get(key)) {
    isWantedAgain.set(key, false);
    await Promise.allSettled([job(), pause(PAUSE_MS)]);
  }
  isWantedAgain.delete(key);
}
