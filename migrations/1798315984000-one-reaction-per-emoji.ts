import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

/** Reactions that differ only in a variation selector become one, spelled as it was first sent. */
export class OneReactionPerEmoji1798315984000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    const bare = "translate(emoji, chr(65038) || chr(65039), '')";
    await runner.query(`
      WITH doubled AS (
        DELETE FROM reactions WHERE (message_id, emoji, member_id) IN (
          SELECT message_id, emoji, member_id FROM (
            SELECT *, row_number() OVER (PARTITION BY message_id, member_id, ${bare} ORDER BY created_at, emoji) AS place
            FROM reactions) numbered
          WHERE place > 1)
        RETURNING message_id
      )
      UPDATE messages SET reaction_count = reaction_count - removed.count
      FROM (SELECT message_id, count(*) FROM doubled GROUP BY message_id) removed WHERE id = removed.message_id;

      UPDATE reactions r SET emoji = spelled.first
      FROM (SELECT *, first_value(emoji) OVER (PARTITION BY message_id, ${bare} ORDER BY created_at, emoji) AS first
            FROM reactions) spelled
      WHERE (r.message_id, r.emoji, r.member_id) = (spelled.message_id, spelled.emoji, spelled.member_id)
        AND r.emoji <> spelled.first;
    `);
  }
}
