import { toCursor } from '../../dist/src/bots/events/cursor.js';
import { Cast } from '../support/cast.js';
import { runSql } from '../support/database.js';
import { elapsedMs, makeMany, p50, round } from '../support/load.js';
import { startBotyard } from '../support/server.js';

/** Copies each room's newest message, with its event, as often as needed: sending a million would take a quarter of an hour. */
const FILL = `
  WITH model AS (
    SELECT c.id AS room, c.last_msg_index, m.author_id, m.text, p.data, e.bot_id
    FROM conversations c
    JOIN messages m ON m.conversation_id = c.id AND m.msg_index = c.last_msg_index
    JOIN event_payloads p ON p.message_id = m.id JOIN bot_events e ON e.payload_id = p.id
  ), copies AS (
    SELECT model.*, n, uuidv7() AS id, clock_timestamp() AS at,
           row_number() OVER (PARTITION BY bot_id ORDER BY n) AS position
    FROM generate_series(1, $1) n, model ORDER BY n
  ), new_messages AS (
    INSERT INTO messages (id, created_at, modified_at, conversation_id, msg_index, author_id, author_type, text,
                          mentions, attachments, reaction_count, is_silent, is_deleted)
    SELECT id, at, at, room, last_msg_index + n, author_id, 'bot', text, '{}', '[]', 0, false, false FROM copies
  ), new_payloads AS (
    INSERT INTO event_payloads (id, created_at, type, conversation_id, message_id, actor_id, data)
    SELECT id, at, 'MESSAGE_CREATED', room, id, author_id, data FROM copies
  ), new_entries AS (
    INSERT INTO bot_events (bot_id, seq, payload_id, for_poll, for_stream, created_at)
    SELECT bot_id, last_seq + position, id, true, false, at FROM copies JOIN event_counters USING (bot_id)
  ), counters AS (
    UPDATE event_counters c SET last_seq = last_seq + $1 * (SELECT count(*) FROM model WHERE bot_id = c.bot_id)
  )
  UPDATE conversations SET last_msg_index = last_msg_index + $1 WHERE id IN (SELECT room FROM model)`;

/** The three timed calls on a server that holds `stored` messages, reading from all over its history and log. */
async function filled(server, stored) {
  const { sender, listeners, rooms, send } = await new Cast(server).busyRooms();
  await makeMany(rooms.length, send);
  const perRoom = stored / rooms.length;
  await runSql(server, { text: FILL, values: [perRoom] }, 'VACUUM ANALYZE', 'CHECKPOINT');

  const scattered = (n, size) => (n * 7919) % (size - 50);
  const full = (items) => items.length === 50 || Promise.reject(new Error(`A page of ${items.length}`));
  return {
    'history page': async (n) => {
      const path = `/channels/${rooms[n % rooms.length]}/messages?before_msg_index=${51 + scattered(n + Math.floor(n / 200), perRoom)}`;
      await full((await sender.call('GET', path)).messages);
    },
    poll: async (n) => {
      const bot = listeners[n % listeners.length];
      const cursor = toCursor(bot.id, scattered(n, stored / listeners.length));
      await full((await bot.call('GET', `/bot/events?cursor=${cursor}`)).events);
    },
    send,
  };
}

/** Two servers, with 100,000 and 1,000,000 messages, are called in turn so that both see the same machine. */
export async function growth(server) {
  const larger = await startBotyard();
  try {
    const [small, large] = [await filled(server, 100_000), await filled(larger, 1_000_000)];
    const figures = {};
    for (const name of Object.keys(small)) {
      const largeTimes = [];
      const smallMs = await p50(async (n) => {
        largeTimes.push(await elapsedMs(() => large[name](n)));
        return elapsedMs(() => small[name](n));
      });
      const largeMs = await p50((n) => largeTimes[n]);
      figures[`${name} at 100,000, p50 ms`] = smallMs;
      figures[`${name} at 1,000,000, ratio`] = round(largeMs / smallMs);
    }
    return figures;
  } finally {
    await larger.stop();
  }
}
