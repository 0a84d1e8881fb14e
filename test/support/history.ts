import { Person } from './cast';

/** Adds many messages of one person with SQL, each a number of days old. */
export function seedHistory({ id, server }: Person, conversationId: string, ages: number[]) {
  return server.sql(
    `WITH advanced AS (
       UPDATE conversations SET last_msg_index = last_msg_index + cardinality($3::int[]) WHERE id = $1
       RETURNING last_msg_index - cardinality($3::int[]) AS before)
     INSERT INTO messages (id, conversation_id, msg_index, author_id, author_type, author_name, text, mentions,
       attachments, reaction_count, is_silent, is_deleted, created_at, modified_at)
     SELECT gen_random_uuid(), $1, before + n, $2, 'user', 'Seeded', 'Message ' || n, '{}', '[]', 0, false, false, at, at
     FROM advanced, unnest($3::int[]) WITH ORDINALITY AS ages (age, n),
       LATERAL (SELECT date_trunc('milliseconds', now()) - age * interval '24 hours' AS at) written`,
    [conversationId, id, ages],
  );
}
