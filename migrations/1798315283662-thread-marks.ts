import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class ThreadMarks1798315283662 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "thread_marks" (
        "conversation_id" uuid NOT NULL,
        "member_id" uuid NOT NULL,
        "thread_id" uuid NOT NULL,
        "last_read_msg_index" integer NOT NULL,
        CONSTRAINT "thread_marks_pkey" PRIMARY KEY ("conversation_id", "member_id", "thread_id")
      );
      ALTER TABLE "thread_marks" ADD CONSTRAINT "thread_marks_conversation_id_member_id_fkey"
        FOREIGN KEY ("conversation_id", "member_id") REFERENCES "members"("conversation_id","member_id") ON DELETE CASCADE ON UPDATE NO ACTION;
    `);
  }
}
