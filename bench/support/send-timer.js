import { setTimeout as sleep } from 'node:timers/promises';
import { say } from './cast.js';
import { median } from './load.js';

/** Gives the function that times ordinary sends, one at a time, for some seconds. */
export async function sendTimer(cast) {
  const [bot] = await cast.bots(1);
  const [channel] = await cast.channels(1, () => [bot]);
  return async (seconds) => {
    const times = [];
    for (const end = performance.now() + seconds * 1000; performance.now() < end; await sleep(20)) {
      const start = performance.now();
      await say(bot, channel, times.length);
      times.push(performance.now() - start);
    }
    return median(times);
  };
}
