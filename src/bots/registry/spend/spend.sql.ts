import { byId, distinct } from '../../../platform/collections.js';
import { opaque, prepared, Queryable } from '../../../platform/database/statement.js';
import { Tx } from '../../../platform/database/transaction.js';
import { thisMonth } from '../../../platform/time.js';
import { Bot } from '../bot.entity.js';
import { MeteredSpend } from './metered-spend.entity.js';

/** What decides whether a bot may spend. */
export interface Spender extends Pick<
  Bot,
  'id' | 'name' | 'ownerUserId' | 'tier' | 'isActive' | 'tokenHash' | 'modelAccess'
> {
  /** The lower of its two caps. */
  cap: number | null;
  reportedMicroCents: number;
}

/** A sum stops at the largest integer that JSON carries exactly, which no cap exceeds. */
export const cappedSum = (sum: string): string => `least(${sum}, ${Number.MAX_SAFE_INTEGER})::bigint`;

const READ_SPENDERS = prepared<Spender>(
  'read-spenders',
  `SELECT id, name, owner_user_id AS "ownerUserId", tier, is_active AS "isActive", token_hash AS "tokenHash",
          model_access AS "modelAccess", least(max_spend_micro_cents, admin_max_spend_micro_cents) AS cap,
          (SELECT ${cappedSum('coalesce(sum(micro_cents), 0)')} FROM daily_spend
           WHERE bot_id = bots.id AND day >= $2) AS "reportedMicroCents"
   FROM bots WHERE id = ANY (${opaque(1, 'uuid[]')})`,
);

const ADD_METERED = prepared(
  'add-metered-spend',
  `INSERT INTO metered_spend AS spend (bot_id, day, owner_user_id, organisation_id, micro_cents, calls)
   SELECT "botId", day, "ownerUserId", "organisationId", ${cappedSum('sum("microCents")')}, count(*)
   FROM json_to_recordset($1)
     AS call ("botId" uuid, day date, "ownerUserId" uuid, "organisationId" uuid, "microCents" bigint)
   GROUP BY 1, 2, 3, 4
   ON CONFLICT (bot_id, day, owner_user_id) DO UPDATE
   SET micro_cents = ${cappedSum('spend.micro_cents + excluded.micro_cents')}, calls = spend.calls + excluded.calls`,
);

export async function readSpenders(db: Queryable, botIds: string[]): Promise<Map<string, Spender>> {
  return byId(await db.run(READ_SPENDERS, [distinct(botIds), `${thisMonth()}-01`]));
}

/** Takes one entry for each call. The meter's lock on their organisations is held. */
export function addMeteredSpend(tx: Tx, calls: Omit<MeteredSpend, 'calls'>[]): void {
  tx.dispatch(ADD_METERED, [JSON.stringify(calls)]);
}
