import { opaque, prepared } from '../../platform/database/statement.js';
import { EventType } from './event-types.js';

export interface LoggedEvent {
  seq: number;
  id: string;
  type: EventType;
  createdAt: Date;
  /** JSON. */
  data: string;
}

/** A read gives no row when the reader has lost its right to read, and one without `seq` when nothing is new. */
export type ReadRow<Head> = Head & { lastSeq: number } & (LoggedEvent | { seq: null });

export function eventsOf<Head>(rows: ReadRow<Head>[]): LoggedEvent[] {
  return rows.filter((row): row is ReadRow<Head> & LoggedEvent => row.seq !== null);
}

/** $1 the bot and $2 its token. The token is checked in the snapshot that the events come from. */
const READER = `SELECT r.*, coalesce((SELECT last_seq FROM event_counters WHERE bot_id = $1), 0) AS last_seq
  FROM event_readers r JOIN bots b ON b.id = r.bot_id
  WHERE r.bot_id = $1 AND b.token_hash = $2 AND b.is_active`;

const eventsAfter = (seq: string, feed: string, limit: string): string => `
  SELECT e.seq, p.* FROM (
    SELECT seq, payload_id FROM bot_events WHERE bot_id = $1 AND seq > ${seq} AND ${feed} ORDER BY seq LIMIT ${limit}
  ) e CROSS JOIN LATERAL (
    SELECT id, type, created_at AS "createdAt", data::text FROM event_payloads WHERE id = e.payload_id OFFSET 0
  ) p`;

/** $3 the cursor, if one was sent; $4 the limit. */
export const POLL = prepared<ReadRow<{ afterSeq: number | null; oldestSeq: number | null }>>(
  'poll-events',
  `WITH reader AS (${READER}), remembered AS (
     UPDATE event_readers SET polled_seq = $3
     WHERE bot_id = $1 AND $3 > coalesce(polled_seq, -1) AND $3 <= (SELECT last_seq FROM reader)
   )
   SELECT last_seq AS "lastSeq", coalesce($3, polled_seq) AS "afterSeq",
          (SELECT min(seq) FROM bot_events WHERE bot_id = $1) AS "oldestSeq", page.*
   FROM reader LEFT JOIN LATERAL (${eventsAfter('coalesce($3, polled_seq, 0)', 'for_poll', opaque(4, 'integer'))}) page ON true
   ORDER BY seq`,
);

/** Ends the stream before, unless the cursor $3 is past the log. The backlog is the newest 50 of a day. */
export const OPEN_STREAM = prepared<{ lastSeq: number; generation: number | null; backlogAfterSeq: number }>(
  'open-event-stream',
  `WITH reader AS (${READER}), opened AS (
     UPDATE event_readers SET stream_generation = stream_generation + 1
     WHERE bot_id = $1 AND coalesce($3::bigint, 0) <= (SELECT last_seq FROM reader)
     RETURNING stream_generation, streamed_seq
   )
   SELECT last_seq AS "lastSeq", o.stream_generation AS generation,
          coalesce((SELECT min(seq) - 1 FROM (
            SELECT seq FROM bot_events
            WHERE bot_id = $1 AND for_stream AND seq > o.streamed_seq AND created_at > now() - interval '24 hours'
            ORDER BY seq DESC LIMIT 50) backlog), greatest(last_seq, o.streamed_seq)) AS "backlogAfterSeq"
   FROM reader LEFT JOIN opened o ON true`,
);

/** $3 the generation, $4 the position, $5 the limit. Marks the events as streamed before they are sent. */
export const READ_STREAM = prepared<ReadRow<object>>(
  'read-event-stream',
  `WITH reader AS (${READER} AND r.stream_generation = $3),
   page AS (${eventsAfter(opaque(4, 'bigint'), 'for_stream', opaque(5, 'integer'))} WHERE EXISTS (SELECT FROM reader)),
   marked AS (
     UPDATE event_readers SET streamed_seq = greatest(streamed_seq, (SELECT max(seq) FROM page))
     WHERE bot_id = $1 AND stream_generation = $3 AND EXISTS (SELECT FROM page)
     RETURNING bot_id
   )
   SELECT last_seq AS "lastSeq", page.* FROM reader LEFT JOIN page ON true
   WHERE page.seq IS NULL OR EXISTS (SELECT FROM marked)
   ORDER BY seq`,
);

/** $1 lists each reader's bot, token hash, last seen `seq` and stream generation. */
export const FIND_STALE_WATCHES = prepared<{ position: number }>(
  'find-stale-watches',
  `SELECT position FROM jsonb_array_elements($1) WITH ORDINALITY AS w (seen, position)
   JOIN bots b ON b.id = (seen ->> 0)::uuid
   JOIN event_readers r ON r.bot_id = b.id
   LEFT JOIN event_counters c ON c.bot_id = b.id
   WHERE NOT b.is_active OR b.token_hash IS DISTINCT FROM seen ->> 1
      OR c.last_seq > (seen ->> 2)::bigint OR r.stream_generation <> (seen ->> 3)::bigint`,
);
