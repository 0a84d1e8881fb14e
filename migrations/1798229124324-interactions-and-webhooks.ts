import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class InteractionsAndWebhooks1798229124324 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "interactions" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "type" text NOT NULL,
        "bot_id" uuid NOT NULL,
        "user_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "message_id" uuid,
        "thread_id" uuid,
        "modal_depth" integer NOT NULL,
        "expires_at" timestamptz NOT NULL,
        "outcome" text,
        "ephemeral_text" text,
        "modal" jsonb,
        "modal_expires_at" timestamptz,
        "is_modal_submitted" boolean NOT NULL,
        CONSTRAINT "interactions_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "interactions_expires_at_idx"
        ON "interactions" ("expires_at");
      CREATE TABLE "deliveries" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "bot_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "seq" bigint NOT NULL,
        "event_id" uuid NOT NULL,
        "event_type" text NOT NULL,
        "last_msg_index" integer NOT NULL,
        "state" text NOT NULL,
        "attempts" integer NOT NULL,
        "retry_at" timestamptz,
        "response_status" integer,
        "duration_ms" integer,
        "error" text,
        CONSTRAINT "deliveries_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "deliveries_pending_idx"
        ON "deliveries" ("bot_id", "conversation_id", "retry_at", "seq") WHERE state = 'pending';
      CREATE INDEX "deliveries_created_at_idx"
        ON "deliveries" ("created_at");
      CREATE INDEX "deliveries_bot_id_id_idx"
        ON "deliveries" ("bot_id", "id");
      CREATE TABLE "delivery_lanes" (
        "bot_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "due_at" timestamptz NOT NULL,
        "lease_id" uuid,
        "leased_until" timestamptz,
        CONSTRAINT "delivery_lanes_pkey" PRIMARY KEY ("bot_id", "conversation_id")
      );
      CREATE INDEX "delivery_lanes_due_at_idx"
        ON "delivery_lanes" ("due_at");
      CREATE TABLE "commands" (
        "bot_id" uuid NOT NULL,
        "name" text NOT NULL,
        "description" text NOT NULL,
        "usage" text,
        "position" integer NOT NULL,
        CONSTRAINT "commands_pkey" PRIMARY KEY ("bot_id", "name")
      );
      ALTER TABLE "commands" ADD CONSTRAINT "commands_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
    `);
  }
}
