import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class Routines1798317798129 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "routines" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "bot_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "name" text NOT NULL,
        "prompt" text NOT NULL,
        "cron" text NOT NULL,
        "time_zone" text NOT NULL,
        "next_run_at" timestamptz,
        "last_run_at" timestamptz,
        CONSTRAINT "routines_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "routines_conversation_id_idx"
        ON "routines" ("conversation_id");
      CREATE INDEX "routines_bot_id_id_idx"
        ON "routines" ("bot_id", "id");
      ALTER TABLE "routines" ADD CONSTRAINT "routines_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "routines" ADD CONSTRAINT "routines_conversation_id_fkey"
        FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id");
    `);
  }
}
