import { Cast } from './cast.js';
import { runSql } from './database.js';
import { makeMany } from './load.js';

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

export async function storeMessages(server, stored) {
  const { sender, listeners, rooms, send } = await new Cast(server).busyRooms();
  await makeMany(rooms.length, send);
  const perRoom = stored / rooms.length;
  await runSql(server, { text: FILL, values: [perRoom] }, 'VACUUM ANALYZE', 'CHECKPOINT');
  return { sender, listeners, rooms, send, perRoom };
}
