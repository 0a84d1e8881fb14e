import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class FileStorage1798228978450 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "loose_objects" (
        "key" text NOT NULL,
        "due_at" timestamptz NOT NULL,
        CONSTRAINT "loose_objects_pkey" PRIMARY KEY ("key")
      );
      CREATE INDEX "loose_objects_due_at_idx"
        ON "loose_objects" ("due_at");
      ALTER TABLE "files" ADD "storage_key" text;
      CREATE INDEX "files_created_at_idx"
        ON "files" ("created_at") WHERE message_id IS NULL OR status = 'discarded';
    `);
  }
}
