import { setTimeout as sleep } from 'node:timers/promises';
import { Cast } from '../support/cast.js';
import { makeMany, megabytes, rate, round } from '../support/load.js';

const STREAMS = 5000;

/** Memory with 5,000 bots streaming, and what those streams cost the senders. */
export async function streams(server, seconds) {
  const cast = new Cast(server);
  const { send } = await cast.busyRooms();
  const bots = await cast.bots(STREAMS);
  await rate(send, seconds);
  const before = await rate(send, seconds);

  const open = await makeMany(STREAMS, async (index) =>
    (await bots[index].call.openStream('/bot/stream')).resume(),
  );
  // Long enough for the heap to reach its full size.
  await rate(send, 2 * seconds);
  const withStreams = await rate(send, seconds);
  const streamingMb = megabytes(server.peakBytes());
  if (open.some((stream) => stream.closed)) throw new Error('A stream ended.');
  for (const stream of open) stream.destroy();
  await sleep(1000);
  const without = (before + (await rate(send, seconds))) / 2;

  return {
    '5,000 streams, peak resident MB': streamingMb,
    '5,000 streams, ratio of sends/s': round(withStreams / without),
  };
}
