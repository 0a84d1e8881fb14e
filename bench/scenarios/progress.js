import { setTimeout as sleep } from 'node:timers/promises';
import { Cast } from '../support/cast.js';
import { makeMany, round } from '../support/load.js';
import { sendTimer } from '../support/send-timer.js';

const WORKING_RUNS = 200;
const PATCHES_PER_SECOND = 7;

/** 200 runs of outside bots, each patched seven times a second with growing text, with a person watching. */
export async function progress(server, seconds) {
  const cast = new Cast(server);
  const timeSends = await sendTimer(cast);
  const bots = await cast.bots(WORKING_RUNS);
  const channels = await cast.channels(WORKING_RUNS, (index) => [bots[index]]);
  const runs = await makeMany(WORKING_RUNS, (index) =>
    bots[index].call('POST', '/bot/agent_runs', {
      conversation_id: channels[index],
      idempotency_key: 'bench',
    }),
  );
  const idleMs = await timeSends(2).then(() => timeSends(2));
  const watcher = (await cast.admin.openStream('/stream')).resume();

  const wanted = PATCHES_PER_SECOND * seconds;
  let served = 0;
  const keepPatching = async ({ agent_run: run }, index) => {
    const start = await sleep((index * 1000) / PATCHES_PER_SECOND / WORKING_RUNS).then(() =>
      performance.now(),
    );
    for (let n = 1; n <= wanted && performance.now() - start < seconds * 1000; n++, served++) {
      await bots[index].call('PATCH', `/bot/agent_runs/${run.id}`, {
        status: 'writing',
        sequence: n + 1,
        public_text: 'a few more words '.repeat(n),
      });
      await sleep(Math.max(0, start + (n * 1000) / PATCHES_PER_SECOND - performance.now()));
    }
  };
  const [busyMs] = await Promise.all([timeSends(seconds), ...runs.map(keepPatching)]);
  watcher.destroy();
  return {
    '200 runs, % of patches served': Math.round((100 * served) / (WORKING_RUNS * wanted)),
    '200 runs, a send against idle': round(busyMs / idleMs),
  };
}
