import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class HostedBots1798317975081 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "hosted_answers" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "bot_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "thread_id" uuid,
        "requester_id" uuid NOT NULL,
        "lane" text NOT NULL,
        "request_ids" uuid array NOT NULL,
        "prompt" text,
        "rounds" jsonb NOT NULL,
        "file_ids" uuid array NOT NULL,
        CONSTRAINT "hosted_answers_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "hosted_answers_bot_id_idx"
        ON "hosted_answers" ("bot_id");
      CREATE UNIQUE INDEX "hosted_answers_lane_idx"
        ON "hosted_answers" ("lane");
      CREATE TABLE "hosted_triggers" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "bot_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "thread_id" uuid,
        "requester_id" uuid NOT NULL,
        "message_id" uuid,
        "prompt" text,
        "routine_id" uuid,
        "msg_index" integer NOT NULL,
        CONSTRAINT "hosted_triggers_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "hosted_triggers_message_id_idx"
        ON "hosted_triggers" ("message_id");
      CREATE INDEX "hosted_triggers_bot_id_conversation_id_idx"
        ON "hosted_triggers" ("bot_id", "conversation_id");
    `);
  }
}
