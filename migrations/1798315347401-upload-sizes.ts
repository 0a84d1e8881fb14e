import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class UploadSizes1798315347401 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "upload_sizes" (
        "file_id" uuid NOT NULL,
        "bytes" bigint NOT NULL,
        CONSTRAINT "upload_sizes_pkey" PRIMARY KEY ("file_id")
      );
      CREATE INDEX "files_uploader_id_idx"
        ON "files" ("uploader_id") WHERE message_id IS NULL;
    `);
  }
}
