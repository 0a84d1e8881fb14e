import { byId, distinct } from '../../platform/collections.js';
import { prepared, Queryable } from '../../platform/database/statement.js';
import { AuditEntry } from './audit-entry.entity.js';

// An approval records no title, so it goes by the name of the bot that asked.
const NEWEST_NAMES = prepared<{ id: string; name: string | null }>(
  'audit-target-names',
  `SELECT target.id,
          (SELECT changes #>> '{name,to}' FROM audit_entries
           WHERE target_id = coalesce(request.bot_id, target.id) AND changes ? 'name'
           ORDER BY id DESC LIMIT 1) AS name
   FROM unnest($1::uuid[]) AS target (id)
   LEFT JOIN LATERAL (SELECT (changes #>> '{botId,to}')::uuid AS bot_id FROM audit_entries
                      WHERE target_id = target.id AND action = 'approval.requested' LIMIT 1) request ON true`,
);

/** Names come from the log itself, which also knows what has since been deleted. */
export async function loadTargetNames(
  db: Queryable,
  entries: AuditEntry[],
): Promise<(targetId: string) => string | null> {
  const names = byId(await db.run(NEWEST_NAMES, [distinct(entries.map(({ targetId }) => targetId))]));
  return (targetId) => names.get(targetId)?.name ?? null;
}
