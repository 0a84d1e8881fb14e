import { setTimeout as sleep } from 'node:timers/promises';
import { Cast } from '../support/cast.js';
import { runSql } from '../support/database.js';
import { elapsedMs, median, p50, rate, round } from '../support/load.js';

const RARE_COUNT = 10;

/**
 * Adds $1 messages to each channel. All say "build", and the first in each of ten channels says "zeppelin". They are
 * left to the index's backlog, as the migration leaves those of an older release.
 */
const FILL = `
  WITH rooms AS (
    SELECT id, last_msg_index, changed_at, created_by_user_id, row_number() OVER (ORDER BY id) AS place FROM conversations
    WHERE NOT is_default
  ), new_messages AS (
    INSERT INTO messages (id, created_at, modified_at, conversation_id, msg_index, author_id, author_type, text,
                          mentions, attachments, reaction_count, is_silent, is_deleted)
    SELECT uuidv7(), changed_at, changed_at, id, last_msg_index + n, created_by_user_id, 'user',
           CASE WHEN last_msg_index < 100 AND n = 1 AND place <= ${RARE_COUNT} THEN 'The zeppelin build has landed'
                ELSE concat('Build ', n, ' of service', place, ' has passed all of its checks') END,
           '{}', '[]', 0, false, false
    FROM generate_series(1, $1) n, rooms ORDER BY n
  ), marks AS (
    INSERT INTO search_marks SELECT id, changed_at, last_msg_index + $1, last_msg_index + $1 FROM rooms
    ON CONFLICT (conversation_id) DO UPDATE SET msg_index = excluded.msg_index, backlog = excluded.backlog
  )
  UPDATE conversations SET last_msg_index = last_msg_index + $1 WHERE NOT is_default`;

const WAITING = `
  SELECT FROM conversations c LEFT JOIN search_marks mark ON mark.conversation_id = c.id
  WHERE backlog > 0 OR mark.msg_index IS DISTINCT FROM c.last_msg_index LIMIT 1`;

/** Writes at one go what the indexer would. Its own pace is what `search-upgrade` measures. */
const INDEX_AT_ONCE = `
  UPDATE search_marks SET backlog = 0;
  INSERT INTO search_entries (message_id, conversation_id, author_id, created_at, words)
  SELECT id, conversation_id, author_id, created_at, to_tsvector('word_forms', text) FROM messages
  WHERE author_id IS NOT NULL AND NOT EXISTS (SELECT FROM search_entries WHERE message_id = id)`;

const isIndexing = async (server) => (await runSql(server, WAITING)).length > 0;

async function untilIndexed(server) {
  while (await isIndexing(server)) await sleep(100);
}

async function fill(server, rooms, count, ...more) {
  await untilIndexed(server);
  await runSql(server, 'BEGIN', { text: FILL, values: [count / rooms.length] }, ...more, 'COMMIT');
}

const found = async (admin, q) => (await admin('GET', `/search/messages?q=${q}`)).data.length;

/** A word in ten old messages and a word in all of them, with 100,000 messages and then with 1,000,000. */
export async function search(server) {
  const cast = new Cast(server);
  const rooms = await cast.channels(200, () => []);
  const time = (q, count) =>
    p50(
      () =>
        elapsedMs(async () => {
          if ((await found(cast.admin, q)) !== count) throw new Error(`"${q}" did not find ${count}.`);
        }),
      100,
    );
  async function timesWith(added) {
    await fill(server, rooms, added, INDEX_AT_ONCE);
    await runSql(server, 'VACUUM ANALYZE search_entries', 'CHECKPOINT');
    return { rare: await time('zeppelin', RARE_COUNT), common: await time('build', 50) };
  }
  const [small, large] = [await timesWith(100_000), await timesWith(900_000)];
  return Object.fromEntries(
    ['rare', 'common'].flatMap((word) => [
      [`${word} word at 100,000, p50 ms`, small[word]],
      [`${word} word at 1,000,000, ratio`, round(large[word] / small[word])],
    ]),
  );
}

/** Sends per second with the indexer at work and with its lane held, in turns, so that both see the same machine. */
export async function searchCost(server, seconds) {
  const { send } = await new Cast(server).busyRooms();
  const LANE = "kind = 'index messages'";
  const HOLD = `UPDATE work_lanes SET due_at = now() + interval '1 hour' WHERE ${LANE} AND lease_id IS NULL RETURNING key`;
  const [indexed, held, lags] = [[], [], []];
  await rate(send, seconds);
  for (let turn = 0; turn < 3; turn++) {
    await untilIndexed(server);
    indexed.push(await rate(send, seconds));
    lags.push(await elapsedMs(() => untilIndexed(server)));
    while ((await runSql(server, HOLD)).length === 0) await sleep(50);
    held.push(await rate(send, seconds));
    await runSql(server, `UPDATE work_lanes SET due_at = now() WHERE ${LANE}`);
  }
  return {
    'sends/s, not indexed': median(held),
    'cost of indexing, % of sends': round(100 * (1 - median(indexed) / median(held))),
    'index behind after the sends, ms': Math.round(Math.max(...lags)),
  };
}

/** How a server answers, and how soon it finds new messages, while 1,000,000 stored ones are being indexed. */
export async function searchUpgrade(server) {
  const cast = new Cast(server);
  const rooms = await cast.channels(200, () => []);
  await fill(server, rooms, 1_000_000);
  const [sends, delays] = [[], []];
  const totalMs = await elapsedMs(async () => {
    for (let n = 0; await isIndexing(server); n++) {
      const path = `/conversations/${rooms[n % rooms.length]}/messages`;
      sends.push(await elapsedMs(() => cast.admin('POST', path, { text: `fresh${n}` })));
      delays.push(
        await elapsedMs(async () => {
          while ((await found(cast.admin, `fresh${n}`)) === 0) await sleep(100);
        }),
      );
      await sleep(1500);
    }
  });
  return {
    'indexing 1,000,000 stored messages, s': Math.round(totalMs / 1000),
    'a send meanwhile, p50 ms': round(median(sends)),
    'a new message is found, slowest ms': Math.round(Math.max(...delays)),
  };
}
