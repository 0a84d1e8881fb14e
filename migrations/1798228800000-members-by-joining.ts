import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class MembersByJoining1798228800000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE INDEX "members_conversation_id_joined_at_member_id_idx"
        ON "members" ("conversation_id", "joined_at", "member_id");
    `);
  }
}
