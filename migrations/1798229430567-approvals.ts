import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class Approvals1798229430567 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "approvals" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "bot_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "message_id" uuid,
        "agent_run_id" uuid,
        "machine_id" uuid,
        "machine_name" text,
        "title" text NOT NULL,
        "description" text NOT NULL,
        "approver_ids" uuid array NOT NULL,
        "is_for_owner" boolean NOT NULL,
        "status" text NOT NULL,
        "decided_by_user_id" uuid,
        "comment" text,
        "expires_at" timestamptz NOT NULL,
        "decided_at" timestamptz,
        CONSTRAINT "approvals_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "approvals_expires_at_idx"
        ON "approvals" ("expires_at") WHERE status = 'pending';
      CREATE INDEX "approvals_conversation_id_id_idx"
        ON "approvals" ("conversation_id", "id");
      CREATE INDEX "approvals_organisation_id_id_idx"
        ON "approvals" ("organisation_id", "id");
      ALTER TABLE "approvals" ADD CONSTRAINT "approvals_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "approvals" ADD CONSTRAINT "approvals_conversation_id_fkey"
        FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id");
    `);
  }
}
