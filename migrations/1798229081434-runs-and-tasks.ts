import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class RunsAndTasks1798229081434 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "execution_tasks" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "bot_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "thread_id" uuid NOT NULL,
        "has_anchor" boolean NOT NULL,
        "agent_run_id" uuid,
        "idempotency_key" text,
        "fingerprint" text NOT NULL,
        "status" text NOT NULL,
        "sequence" integer NOT NULL,
        "title" text NOT NULL,
        "description" text NOT NULL,
        "public_text" text NOT NULL,
        "text_run_id" uuid,
        "error_code" text NOT NULL,
        "artifact_ids" uuid array NOT NULL,
        "reviewed_by_user_id" uuid,
        "review_comment" text,
        "capability_hash" text NOT NULL,
        "capability_prefix" text NOT NULL,
        "capability_expires_at" timestamptz NOT NULL,
        "allowed_actions" text array NOT NULL,
        "bot_token_hash" text NOT NULL,
        "updated_at" timestamptz NOT NULL,
        "closed_at" timestamptz,
        CONSTRAINT "execution_tasks_pkey" PRIMARY KEY ("id")
      );
      CREATE UNIQUE INDEX "execution_tasks_capability_hash_idx"
        ON "execution_tasks" ("capability_hash");
      CREATE UNIQUE INDEX "execution_tasks_bot_id_idempotency_key_idx"
        ON "execution_tasks" ("bot_id", "idempotency_key");
      CREATE INDEX "execution_tasks_conversation_id_id_idx"
        ON "execution_tasks" ("conversation_id", "id");
      CREATE TABLE "agent_runs" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "bot_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "idempotency_key" text NOT NULL,
        "message_id" uuid NOT NULL,
        "trigger_message_id" uuid,
        "task_id" uuid,
        "status" text NOT NULL,
        "status_text" text NOT NULL,
        "sequence" bigint NOT NULL,
        "public_text" text NOT NULL,
        "error_code" text NOT NULL,
        "file_ids" uuid array NOT NULL,
        "cost_micro_cents" bigint NOT NULL,
        "expires_at" timestamptz NOT NULL,
        "updated_at" timestamptz NOT NULL,
        "completed_at" timestamptz,
        CONSTRAINT "agent_runs_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "agent_runs_expiry_idx"
        ON "agent_runs" ("expires_at") WHERE completed_at IS NULL;
      CREATE UNIQUE INDEX "agent_runs_working_task_idx"
        ON "agent_runs" ("task_id") WHERE completed_at IS NULL;
      CREATE INDEX "agent_runs_working_idx"
        ON "agent_runs" ("bot_id", "conversation_id") WHERE completed_at IS NULL;
      CREATE UNIQUE INDEX "agent_runs_bot_id_idempotency_key_idx"
        ON "agent_runs" ("bot_id", "idempotency_key");
      CREATE INDEX "agent_runs_bot_id_id_idx"
        ON "agent_runs" ("bot_id", "id");
      CREATE TABLE "task_receipts" (
        "task_id" uuid NOT NULL,
        "idempotency_key" text NOT NULL,
        "fingerprint" text NOT NULL,
        "answer" jsonb NOT NULL,
        CONSTRAINT "task_receipts_pkey" PRIMARY KEY ("task_id", "idempotency_key")
      );
      ALTER TABLE "execution_tasks" ADD CONSTRAINT "execution_tasks_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "execution_tasks" ADD CONSTRAINT "execution_tasks_conversation_id_fkey"
        FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id");
      ALTER TABLE "agent_runs" ADD CONSTRAINT "agent_runs_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "agent_runs" ADD CONSTRAINT "agent_runs_conversation_id_fkey"
        FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id");
      ALTER TABLE "agent_runs" ADD CONSTRAINT "agent_runs_task_id_fkey"
        FOREIGN KEY ("task_id") REFERENCES "execution_tasks"("id");
      ALTER TABLE "task_receipts" ADD CONSTRAINT "task_receipts_task_id_fkey"
        FOREIGN KEY ("task_id") REFERENCES "execution_tasks"("id");
    `);
  }
}
