import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class LevelPages1798371400000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE "messages" ADD "reply_count" integer NOT NULL DEFAULT 0;
      UPDATE "messages" SET "reply_count" = replies.count
      FROM (SELECT "parent_message_id" AS id, count(*) FROM "messages"
            WHERE "parent_message_id" IS NOT NULL AND NOT "is_deleted" GROUP BY 1) replies
      WHERE "messages"."id" = replies.id;
      CREATE INDEX "messages_top_level_idx"
        ON "messages" ("conversation_id", "msg_index") WHERE parent_message_id IS NULL;
      CREATE INDEX "notifications_unread_idx"
        ON "notifications" ("user_id", "id") WHERE read_at IS NULL;
    `);
  }
}
