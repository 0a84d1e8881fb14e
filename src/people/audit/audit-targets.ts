/** What the log itself knows of its targets, even of those that have since been deleted. */
import { byId, distinct } from '../../platform/collections.js';
import { prepared, Queryable } from '../../platform/database/statement.js';
import { AuditAction } from './audit-actions.js';

/** A target's name, and what its first entry says that it belongs to. */
export interface AuditTarget {
  id: string;
  name: string | null;
  botId: string | null;
  userId: string | null;
  machineId: string | null;
  conversationId: string | null;
  keyPrefix: string | null;
}

/** The first entries of the things that belong to a bot, a person or a machine. */
const BEGINNINGS: AuditAction[] = [
  'api_key.created',
  'approval.requested',
  'bridge.created',
  'machine.created',
  'model_key.created',
  'routine.created',
  'template.shared',
];

const HOLDERS = `SELECT organisation_id, target_id,
         changes #>> '{botId,to}' AS "botId",
         CASE target_type WHEN 'machine' THEN actor_user_id::text ELSE changes #>> '{userId,to}' END AS "userId",
         changes #>> '{machineId,to}' AS "machineId",
         changes #>> '{conversationId,to}' AS "conversationId",
         changes #>> '{prefix,to}' AS "keyPrefix"
  FROM audit_entries WHERE action IN ('${BEGINNINGS.join("', '")}')`;

// A model tier has no name but its rung.
const READ_TARGETS = prepared<AuditTarget>(
  'audit-targets',
  `SELECT target.id, "botId", "userId", "machineId", "conversationId", "keyPrefix",
          (SELECT coalesce(changes #>> '{name,to}', changes #>> '{tier,to}') FROM audit_entries
           WHERE target_id = target.id AND (changes ? 'name' OR action = 'model_tier.created')
           ORDER BY id DESC LIMIT 1) AS name
   FROM unnest($1::uuid[]) AS target (id)
   LEFT JOIN LATERAL (${HOLDERS} AND target_id = target.id LIMIT 1) holders ON true`,
);

export async function loadAuditTargets(
  db: Queryable,
  ids: (string | null)[],
): Promise<Map<string, AuditTarget>> {
  return byId(await db.run(READ_TARGETS, [distinct(ids)]));
}

/** The ids of what belongs to a bot, a person or a machine. Both arguments are SQL expressions. */
export function belongingsSql(organisationId: string, holderId: string): string {
  return `(SELECT target_id FROM (${HOLDERS}) holders
           WHERE organisation_id = ${organisationId} AND CAST(${holderId} AS text) IN ("botId", "userId", "machineId"))`;
}
