import { toCursor } from '../../dist/src/bots/events/cursor.js';
import { p50OfEach, round } from '../support/load.js';
import { startBotyard } from '../support/server.js';
import { storeMessages } from '../support/stored-messages.js';

/** The three timed calls on a server that holds `stored` messages, reading from all over its history and log. */
async function filled(server, stored) {
  const { sender, listeners, rooms, send, perRoom } = await storeMessages(server, stored);

  const scattered = (n, size) => (n * 7919) % (size - 50);
  const full = (items) => items.length === 50 || Promise.reject(new Error(`A page of ${items.length}`));
  return {
    'history page': async (n) => {
      const path = `/channels/${rooms[n % rooms.length]}/messages?before_msg_index=${51 + scattered(n + Math.floor(n / 200), perRoom)}`;
      await full((await sender.call('GET', path)).messages);
    },
    poll: async (n) => {
      const bot = listeners[n % listeners.length];
      const cursor = toCursor(bot.id, { seq: scattered(n, stored / listeners.length) });
      await full((await bot.call('GET', `/bot/events?cursor=${cursor}`)).events);
    },
    send,
  };
}

/** Two servers, with 100,000 and with 1,000,000 messages. */
export async function growth(server) {
  const larger = await startBotyard();
  try {
    const [small, large] = [await filled(server, 100_000), await filled(larger, 1_000_000)];
    const figures = {};
    for (const name of Object.keys(small)) {
      const [largeMs, smallMs] = await p50OfEach(large[name], small[name]);
      figures[`${name} at 100,000, p50 ms`] = smallMs;
      figures[`${name} at 1,000,000, ratio`] = round(largeMs / smallMs);
    }
    return figures;
  } finally {
    await larger.stop();
  }
}
