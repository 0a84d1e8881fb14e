import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class Keeping1798318723917 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "erasures" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "stage" text NOT NULL,
        "cursor" uuid NOT NULL,
        "msg_index" integer NOT NULL,
        CONSTRAINT "erasures_pkey" PRIMARY KEY ("id")
      );
      CREATE TABLE "retention_policies" (
        "organisation_id" uuid NOT NULL,
        "message_days" integer NOT NULL,
        CONSTRAINT "retention_policies_pkey" PRIMARY KEY ("organisation_id")
      );
      CREATE TABLE "retention_marks" (
        "conversation_id" uuid NOT NULL,
        "msg_index" integer NOT NULL,
        CONSTRAINT "retention_marks_pkey" PRIMARY KEY ("conversation_id")
      );
      ALTER TABLE "users" ADD "erasure" text;
      ALTER TABLE "conversations" ADD "is_archived" boolean NOT NULL DEFAULT false;
      ALTER TABLE "retention_policies" ADD CONSTRAINT "retention_policies_organisation_id_fkey"
        FOREIGN KEY ("organisation_id") REFERENCES "organisations"("id");
      ALTER TABLE "retention_marks" ADD CONSTRAINT "retention_marks_conversation_id_fkey"
        FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id");
    `);
  }
}
