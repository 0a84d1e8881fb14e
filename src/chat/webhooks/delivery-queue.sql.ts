import { EventType } from '../../bots/events/event-types.js';
import { opaque, prepared } from '../../platform/database/statement.js';

export interface Lease {
  botId: string;
  conversationId: string;
  leaseId: string;
}

/** A delivery with its event and its bot's settings as they are now. */
export interface DueDelivery {
  id: string;
  botId: string;
  conversationId: string;
  attempts: number;
  lastMsgIndex: number;
  eventId: string;
  eventType: EventType;
  occurredAt: Date;
  threadId: string | null;
  actorId: string | null;
  data: { msg_index?: number; interaction_id?: string; trigger_id?: string };
  organisationId: string;
  url: string;
  encryptedSecret: string;
  contextSize: number;
  /** False when the bot was stopped or removed while the event was being written. */
  isWanted: boolean;
}

/** Taking the lane's row lock is what keeps a release from overlooking the new deliveries. */
const openLanes = (deliveries: string): string => `
  INSERT INTO delivery_lanes (bot_id, conversation_id, due_at)
  SELECT DISTINCT bot_id, conversation_id, now() FROM ${deliveries} ORDER BY 1, 2
  ON CONFLICT (bot_id, conversation_id) DO UPDATE SET due_at = now() WHERE delivery_lanes.due_at > now()`;

const pendingInLane = "deliveries WHERE bot_id = $1 AND conversation_id = $2 AND state = 'pending'";

/** $1 to $4 one element per delivery. */
export const ENQUEUE = prepared(
  'enqueue-deliveries',
  `WITH queued AS (
     INSERT INTO deliveries (id, bot_id, seq, event_id, event_type, conversation_id, last_msg_index, state, attempts, created_at)
     SELECT e.*, p.type, p.conversation_id, (SELECT last_msg_index FROM conversations WHERE id = p.conversation_id),
            'pending', 0, p.created_at
     FROM unnest(${opaque(1, 'uuid[]')}, ${opaque(2, 'uuid[]')}, ${opaque(3, 'bigint[]')}, ${opaque(4, 'uuid[]')})
       AS e (id, bot_id, seq, event_id)
     CROSS JOIN LATERAL (SELECT type, conversation_id, created_at FROM event_payloads WHERE id = e.event_id OFFSET 0) p
     RETURNING bot_id, conversation_id
   ) ${openLanes('queued')}`,
);

export const REQUEUE = prepared(
  'requeue-delivery',
  `WITH queued AS (
     UPDATE deliveries SET state = 'pending', retry_at = now() WHERE id = $1 RETURNING bot_id, conversation_id
   ) ${openLanes('queued')}`,
);

/**
 * $1 the most lanes that one bot may have leased, $2 the most to claim, $3 the lease in seconds. Every bot's
 * first lane comes before any bot's second. Also says how long it is until the next lane falls due.
 */
export const CLAIM_LANES = prepared<{ leases: Lease[]; nextDueInMs: number | null }>(
  'claim-delivery-lanes',
  `WITH due AS (
     SELECT bot_id, conversation_id,
            row_number() OVER (PARTITION BY bot_id ORDER BY (leased_until > now()) IS NOT TRUE, due_at) AS place
     FROM delivery_lanes WHERE due_at <= now()
   ), free AS (
     SELECT bot_id, conversation_id FROM delivery_lanes l JOIN due USING (bot_id, conversation_id)
     WHERE place <= $1 AND (leased_until > now()) IS NOT TRUE
     ORDER BY place, due_at LIMIT ${opaque(2, 'integer')} FOR NO KEY UPDATE OF l SKIP LOCKED
   ), claimed AS (
     UPDATE delivery_lanes l SET lease_id = gen_random_uuid(), leased_until = now() + make_interval(secs => $3)
     FROM free WHERE (l.bot_id, l.conversation_id) = (free.bot_id, free.conversation_id)
     RETURNING l.bot_id AS "botId", l.conversation_id AS "conversationId", lease_id AS "leaseId"
   )
   SELECT (SELECT coalesce(json_agg(claimed), '[]') FROM claimed) AS leases,
          (SELECT ceil(extract(epoch FROM min(due_at) - now()) * 1000)::float8
           FROM delivery_lanes WHERE due_at > now()) AS "nextDueInMs"`,
);

/**
 * The older of the lane's first new delivery and its first due retry, while the lease $3 holds. Two probes
 * of one index, so that a long backlog of either kind costs nothing.
 */
export const NEXT_IN_LANE = prepared<DueDelivery>(
  'next-delivery-in-lane',
  `SELECT d.id, d.bot_id AS "botId", d.conversation_id AS "conversationId", d.attempts,
          d.last_msg_index AS "lastMsgIndex", d.event_id AS "eventId", d.event_type AS "eventType",
          p.created_at AS "occurredAt", p.thread_id AS "threadId", p.actor_id AS "actorId", p.data,
          b.organisation_id AS "organisationId", b.webhook_url AS url, b.webhook_secret AS "encryptedSecret",
          b.context_size AS "contextSize",
          b.is_active AND b.delivery_mode = 'webhook' AND p.id IS NOT NULL
            AND EXISTS (SELECT FROM members WHERE conversation_id = $2 AND member_id = $1) AS "isWanted"
   FROM ((SELECT * FROM ${pendingInLane} AND retry_at IS NULL ORDER BY retry_at, seq LIMIT 1)
         UNION ALL (SELECT * FROM ${pendingInLane} AND retry_at <= now() ORDER BY retry_at, seq LIMIT 1)
         ORDER BY seq LIMIT 1) d
   JOIN bots b ON b.id = $1
   LEFT JOIN event_payloads p ON p.id = d.event_id
   WHERE EXISTS (SELECT FROM delivery_lanes WHERE bot_id = $1 AND conversation_id = $2 AND lease_id = $3)`,
);

/** $2 the new state, $3 the seconds until the retry. A delivery that was cancelled in flight gets no retry. */
export const RECORD_ATTEMPT = prepared(
  'record-delivery-attempt',
  `UPDATE deliveries SET state = CASE WHEN state = 'pending' OR $2 = 'delivered' THEN $2 ELSE state END,
     attempts = attempts + 1, retry_at = now() + make_interval(secs => $3),
     response_status = $4, duration_ms = $5, error = $6
   WHERE id = $1`,
);

/**
 * Ends the lease of a locked lane. With work left, it goes behind the lanes that waited and gives a row;
 * without, it is removed.
 */
export const RELEASE_LANE = prepared<object>(
  'release-delivery-lane',
  `WITH work AS (
     SELECT coalesce(
       (SELECT now() FROM ${pendingInLane} AND retry_at IS NULL ORDER BY retry_at, seq LIMIT 1),
       (SELECT greatest(retry_at, now()) FROM ${pendingInLane} ORDER BY retry_at, seq LIMIT 1)) AS next_at
   ), emptied AS (
     DELETE FROM delivery_lanes USING work WHERE bot_id = $1 AND conversation_id = $2 AND next_at IS NULL
   )
   UPDATE delivery_lanes SET due_at = next_at, lease_id = NULL, leased_until = NULL
   FROM work WHERE bot_id = $1 AND conversation_id = $2 AND next_at IS NOT NULL
   RETURNING due_at`,
);
