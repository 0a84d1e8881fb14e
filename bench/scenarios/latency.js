import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cast, say } from '../support/cast.js';
import { elapsedMs, p50 } from '../support/load.js';
import { withBaseline } from './baseline.js';

/** Lets a reader's request settle into waiting. The baseline pauses too, so that both start from an idle machine. */
const PAUSE_MS = 5;

async function timeToReader(arrival, send) {
  await sleep(PAUSE_MS);
  let sent;
  const ms = await elapsedMs(() => Promise.race([arrival, (sent = send()).then(() => arrival)]));
  await sent;
  return ms;
}

/** From the start of a send until a waiting reader has the message, on an otherwise idle server. */
export async function latency(server) {
  const cast = new Cast(server);
  const [sender, reader] = await cast.bots(2);
  const [room] = await cast.channels(1, () => [sender, reader]);

  let cursor = '';
  const toLongPoll = await p50((n) => {
    const arrival = reader
      .call('GET', `/bot/events?wait=30&cursor=${cursor}`)
      .then((page) => (cursor = page.next_cursor));
    return timeToReader(arrival, () => say(sender, room, n));
  }, 1000);

  const dm = await reader.owner('POST', '/conversations', { type: 'dm', botId: reader.id });
  const stream = await reader.call.openStream('/bot/stream');
  const write = () =>
    reader.owner('POST', `/conversations/${dm.id}/messages`, { text: 'Is the build done?' });
  const toStream = await p50(() => timeToReader(once(stream, 'data'), write), 1000);
  stream.destroy();

  const baseline = await withBaseline(server, (send) =>
    p50((n) => sleep(PAUSE_MS).then(() => elapsedMs(() => send(n))), 1000),
  );
  return {
    'send to long poll, p50 ms': toLongPoll,
    'send to SSE, p50 ms': toStream,
    'baseline send, p50 ms': baseline,
  };
}
