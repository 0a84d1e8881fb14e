import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class RunSteps1798317049241 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "run_steps" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "run_id" uuid NOT NULL,
        "key" text NOT NULL,
        "title" text NOT NULL,
        "status" text NOT NULL,
        "approval_id" uuid,
        "input" text,
        "output" text,
        "ended_at" timestamptz,
        CONSTRAINT "run_steps_pkey" PRIMARY KEY ("id")
      );
      CREATE UNIQUE INDEX "run_steps_run_id_key_idx"
        ON "run_steps" ("run_id", "key");
      ALTER TABLE "approvals" ADD "tool_call" jsonb;
      ALTER TABLE "agent_runs" ADD "is_hosted" boolean NOT NULL DEFAULT false;
      ALTER TABLE "run_steps" ADD CONSTRAINT "run_steps_run_id_fkey"
        FOREIGN KEY ("run_id") REFERENCES "agent_runs"("id");
    `);
  }
}
