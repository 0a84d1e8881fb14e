import { Cast, say } from '../support/cast.js';
import { rate } from '../support/load.js';

/** Sends per second while `readers` follow by long poll. It fails unless each reader gets every message. */
async function rateWithReaders(send, readers, seconds) {
  const received = readers.map(() => 0);
  const last = -1;
  const following = readers.map(async (bot, index) => {
    for (let cursor = '', isDone = false; !isDone;) {
      const page = await bot.call('GET', `/bot/events?wait=30&limit=500&cursor=${cursor}`);
      received[index] += page.events.length;
      cursor = page.next_cursor;
      isDone = page.events.length === 0 || page.events.at(-1).payload_json.includes(`Build ${last} `);
    }
  });
  let sent = 1;
  const counted = (n) => send(n).then(() => sent++);
  await rate(counted, seconds / 2);
  const perSecond = await rate(counted, seconds);
  await send(0, last);
  await Promise.all(following);
  if (received.some((count) => count !== sent)) throw new Error(`Sent ${sent}, received ${received}.`);
  return perSecond;
}

export async function fanOut(server, seconds) {
  const cast = new Cast(server);
  const [sender, everywhere, ...crowd] = await cast.bots(52);
  const rooms = await cast.channels(2000, () => [sender, everywhere]);
  const [hall] = await cast.channels(1, () => [sender, ...crowd]);
  const sendTo =
    (ids) =>
    (n, label = n) =>
      say(sender, ids[n % ids.length], label);
  return {
    'one bot reading 2,000 channels, sends/s': await rateWithReaders(sendTo(rooms), [everywhere], seconds),
    '50 bots reading one channel, sends/s': await rateWithReaders(sendTo([hall]), crowd, seconds),
  };
}
