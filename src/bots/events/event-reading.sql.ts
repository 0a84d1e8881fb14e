import { isoTimeSql, opaque, prepared, ROW_BY_ROW } from '../../platform/database/statement.js';
import { MOST_PAGE_BYTES } from '../../platform/paging.js';
import { IS_POLLED } from './event-log.sql.js';
import { EventType } from './event-types.js';

export interface LoggedEvent {
  seq: number;
  id: string;
  type: EventType;
  createdAt: string;
  /** JSON. */
  data: string;
}

type PageRow = LoggedEvent & { isPastPage: boolean };

/** A read gives no row when the reader has lost its right to read, and one without `seq` when nothing is new. */
type ReadRow = { lastSeq: number } & (PageRow | { seq: null });

export function eventsOf(rows: ReadRow[]): { events: LoggedEvent[]; hasMore: boolean } {
  const read = rows.filter((row): row is ReadRow & PageRow => row.seq !== null);
  const events = read.filter(({ isPastPage }) => !isPastPage);
  return { events, hasMore: events.length < read.length };
}

/** $1 is the bot and $2 its token. The token is checked in the same snapshot that the events come from. */
const READER = `SELECT r.*, coalesce((SELECT last_seq FROM event_counters WHERE bot_id = $1), 0) AS last_seq
  FROM event_readers r JOIN bots b ON b.id = r.bot_id
  WHERE r.bot_id = $1 AND b.token_hash = $2 AND b.is_active`;

/**
 * Where reading goes on for the cursor $3 (its number) and $4 (its event), and whether events were lost before that.
 *
 * `shared` is normally the cursor's own event. If a restore has undone that event, it is the last one that both
 * histories have: ids rise with time, so everything logged since the restore has a higher id than the cursor's.
 * Without a cursor, reading goes on after `remembered`.
 */
const placeOfCursor = (remembered: string): string => `
  SELECT after_seq,
         ($3 IS NOT NULL AND after_seq IS DISTINCT FROM $3 OR shared.payload_id <> $4
           OR after_seq < pruned_seq) IS TRUE AS is_lost
  FROM reader
  CROSS JOIN LATERAL (
    SELECT coalesce((SELECT min(seq) - 1 FROM bot_events WHERE bot_id = $1), last_seq) AS pruned_seq) pruned
  LEFT JOIN (
    SELECT seq, payload_id FROM bot_events WHERE $4::uuid IS NOT NULL AND bot_id = $1 AND seq <= $3::bigint AND payload_id <= $4
    ORDER BY seq DESC LIMIT 1) shared ON true
  CROSS JOIN LATERAL (
    SELECT CASE WHEN $3 IS NULL THEN ${remembered} ELSE coalesce(shared.seq, least($3, pruned_seq)) END AS after_seq) resolved`;

/** The log's next entries, and one more if there is one. After a long outage, an old entry's payload may be pruned before it. */
const entriesAfter = (seq: string, feed: string, limit: string): string => `
  SELECT seq, payload_id FROM bot_events e
  WHERE bot_id = $1 AND seq > ${seq} AND ${feed}
    AND (created_at > now() - interval '7 days' OR EXISTS (SELECT FROM event_payloads WHERE id = e.payload_id ${ROW_BY_ROW}))
  ORDER BY seq LIMIT ${limit} + 1`;

/**
 * Defines `walked`: the payloads of the array `ids` that fill a page, and the first one past it if there is one. It
 * steps from payload to payload, so that it can stop at the page's size in bytes without loading the rest.
 */
function walkPayloads(ids: string, limit: string): string {
  const payloadAt = (place: string): string => `
    SELECT id, xmin::text AS version, type, ${isoTimeSql('created_at')} AS "createdAt", data::text FROM event_payloads
    WHERE id = (${ids})[${place}] ${ROW_BY_ROW}`;
  return `walked AS (
    SELECT *, 1 AS count, octet_length(data) AS bytes, false AS "isPastPage" FROM (${payloadAt('1')}) first
    UNION ALL
    SELECT next.*, count + 1, bytes + octet_length(next.data), count >= ${limit} OR bytes >= ${MOST_PAGE_BYTES}
    FROM walked CROSS JOIN LATERAL (${payloadAt('count + 1')}) next WHERE NOT "isPastPage")`;
}

/** The log is read once, before the steps: without statistics, PostgreSQL would sort all that is left of it for each. */
const pageAfter = (seq: string, feed: string, limit: string): string => `
  WITH RECURSIVE entries AS (
    SELECT array_agg(seq ORDER BY seq) AS seqs, array_agg(payload_id ORDER BY seq) AS ids
    FROM (${entriesAfter(seq, feed, limit)}) next
  ), ${walkPayloads('SELECT ids FROM entries', limit)}
  SELECT (SELECT seqs FROM entries)[count] AS seq, id, type, "createdAt", data, "isPastPage" FROM walked`;

/** The first of the payloads $1 that fill a page. It ends early at one that has been pruned. */
export const READ_PAYLOADS = prepared<Omit<LoggedEvent, 'seq'> & { version: string }>(
  'read-event-payloads',
  `WITH RECURSIVE ${walkPayloads('SELECT $1::uuid[]', 'cardinality((SELECT $1::uuid[]))')}
   SELECT id, version, type, "createdAt", data FROM walked WHERE NOT "isPastPage"`,
);

export const READ_VERSIONS = prepared<{ id: string; version: string }>(
  'read-payload-versions',
  `SELECT id, (SELECT xmin::text FROM event_payloads WHERE id = asked.id) AS version
   FROM unnest(${opaque(1, 'uuid[]')}) AS asked (id)`,
);

export interface PolledLog {
  lastSeq: number;
  lastEventId: string | null;
  isLost: boolean;
  /** Each entry's `seq` and payload, parted by spaces. A row for each would cost far more. */
  entries: string | null;
}

const polledLog = (feed: string): string => `
  SELECT last_seq AS "lastSeq", is_lost AS "isLost",
         (SELECT payload_id FROM bot_events WHERE bot_id = $1 AND seq = (SELECT last_seq FROM reader)) AS "lastEventId",
         (SELECT string_agg(concat(seq, ' ', payload_id), ' ' ORDER BY seq)
          FROM (${entriesAfter('coalesce((SELECT after_seq FROM place), 0)', feed, opaque(5, 'integer'))}) next) AS entries
  FROM reader CROSS JOIN place`;

/** $3 and $4 are the cursor, if one was sent, and $5 is the limit. A reader that has lost its right gets no row. */
export const POLL = prepared<PolledLog>(
  'poll-events',
  `WITH reader AS (${READER}), place AS (${placeOfCursor('polled_seq')}), remembered AS (
     UPDATE event_readers SET polled_seq = after_seq FROM place
     WHERE bot_id = $1 AND after_seq > coalesce(polled_seq, -1)
   ) ${polledLog(IS_POLLED)}`,
);

/** Like `POLL`, but it remembers no cursor. $6 is the one conversation to read, if there is one. */
export const POLL_UNFINISHED = prepared<PolledLog>(
  'poll-unfinished-events',
  `WITH reader AS (${READER}), place AS (${placeOfCursor('polled_seq')}) ${polledLog(
    `${IS_POLLED} AND NOT is_finished
     AND ($6::uuid IS NULL OR $6 = (SELECT conversation_id FROM event_payloads WHERE id = e.payload_id))`,
  )}`,
);

/**
 * Ends the bot's earlier stream and says where the new one starts. That is after the cursor $3 and $4, or without
 * one, before the newest 50 events of the last day that were not streamed yet.
 */
export const OPEN_STREAM = prepared<{ generation: number; afterSeq: number; isLost: boolean }>(
  'open-event-stream',
  `WITH reader AS (${READER}), place AS (${placeOfCursor('streamed_seq')}), opened AS (
     UPDATE event_readers SET stream_generation = stream_generation + 1
     WHERE bot_id = $1 AND EXISTS (SELECT FROM reader)
     RETURNING stream_generation, streamed_seq
   )
   SELECT o.stream_generation AS generation, $3 IS NOT NULL AND is_lost AS "isLost",
          CASE WHEN $3 IS NOT NULL THEN after_seq ELSE coalesce((SELECT min(seq) - 1 FROM (
            SELECT seq FROM bot_events
            WHERE bot_id = $1 AND for_stream AND seq > o.streamed_seq AND created_at > now() - interval '24 hours'
            ORDER BY seq DESC LIMIT 50) backlog), greatest(last_seq, o.streamed_seq)) END AS "afterSeq"
   FROM reader, place, opened o`,
);

/** $3 is the generation, $4 the position and $5 the limit. It marks the events as streamed before they are sent. */
export const READ_STREAM = prepared<ReadRow>(
  'read-event-stream',
  `WITH reader AS (${READER} AND r.stream_generation = $3),
   page AS (${pageAfter(opaque(4, 'bigint'), 'for_stream', opaque(5, 'integer'))} WHERE EXISTS (SELECT FROM reader)),
   marked AS (
     UPDATE event_readers
     SET streamed_seq = greatest(streamed_seq, (SELECT max(seq) FROM page WHERE NOT "isPastPage"))
     WHERE bot_id = $1 AND stream_generation = $3 AND EXISTS (SELECT FROM page)
     RETURNING bot_id
   )
   SELECT last_seq AS "lastSeq", page.* FROM reader LEFT JOIN page ON true
   WHERE page.seq IS NULL OR EXISTS (SELECT FROM marked)
   ORDER BY seq`,
);

/**
 * $1 lists each waiting reader's bot, token hash, last seen `seq` and stream generation. Gives the positions in that
 * list of the readers for which any of them has changed.
 */
export const FIND_STALE_WATCHES = prepared<{ position: number }>(
  'find-stale-watches',
  `SELECT position FROM jsonb_array_elements($1) WITH ORDINALITY AS w (seen, position)
   JOIN bots b ON b.id = (seen ->> 0)::uuid
   JOIN event_readers r ON r.bot_id = b.id
   LEFT JOIN event_counters c ON c.bot_id = b.id
   WHERE NOT b.is_active OR b.token_hash IS DISTINCT FROM seen ->> 1
      OR c.last_seq > (seen ->> 2)::bigint OR r.stream_generation <> (seen ->> 3)::bigint`,
);
