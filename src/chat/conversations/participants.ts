import { AvatarView } from '../../bots/registry/bot.dto.js';
import { BOTS_SQL } from '../../bots/registry/bots.sql.js';
import { PEOPLE_SQL } from '../../people/identity/users/people.sql.js';
import { byId, distinct } from '../../platform/collections.js';
import { opaque, prepared, Queryable } from '../../platform/database/statement.js';
import { ResponseField } from '../../platform/input/field.js';
import { object, oneOf, text, uuid } from '../../platform/input/rules.js';

export class Participant {
  @ResponseField(uuid(), { nullable: true }) id!: string | null;
  @ResponseField(oneOf(['user', 'bot', 'system'])) type!: 'user' | 'bot' | 'system';
  @ResponseField(text()) name!: string;
  @ResponseField(object(AvatarView), { nullable: true }) avatar!: AvatarView | null;
}

const SYSTEM: Participant = { id: null, type: 'system', name: '', avatar: null };

const FIND = prepared<Participant & { id: string }>(
  'find-participants',
  `SELECT id, 'user' AS type, name, NULL::jsonb AS avatar FROM ${PEOPLE_SQL} p WHERE id = ANY (${opaque(1, 'uuid[]')})
   UNION ALL SELECT id, 'bot', name, avatar FROM ${BOTS_SQL} b WHERE id = ANY (${opaque(1, 'uuid[]')})`,
);

/** Reads people and bots at once, and gives the function that looks one up. `null` is the system. */
export async function loadParticipants(
  db: Queryable,
  ids: (string | null | undefined)[],
): Promise<(id: string | null) => Participant> {
  const participants = byId(await db.run(FIND, [distinct(ids)]));
  return (id) => participants.get(id ?? '') ?? SYSTEM;
}

export async function loadParticipant(db: Queryable, id: string): Promise<Participant> {
  return (await loadParticipants(db, [id]))(id);
}
