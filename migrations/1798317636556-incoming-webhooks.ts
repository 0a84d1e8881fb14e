import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class IncomingWebhooks1798317636556 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "incoming_webhooks" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "bot_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "name" text NOT NULL,
        "hash" text NOT NULL,
        CONSTRAINT "incoming_webhooks_pkey" PRIMARY KEY ("id")
      );
      CREATE UNIQUE INDEX "incoming_webhooks_hash_idx"
        ON "incoming_webhooks" ("hash");
      CREATE INDEX "incoming_webhooks_bot_id_id_idx"
        ON "incoming_webhooks" ("bot_id", "id");
      ALTER TABLE "incoming_webhooks" ADD CONSTRAINT "incoming_webhooks_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "incoming_webhooks" ADD CONSTRAINT "incoming_webhooks_conversation_id_fkey"
        FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id");
    `);
  }
}
