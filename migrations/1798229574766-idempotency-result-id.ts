import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class IdempotencyResultId1798229574766 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE "idempotency_records" ADD "result_id" text;
      CREATE INDEX "idempotency_records_result_id_idx"
        ON "idempotency_records" ("result_id") WHERE result_id IS NOT NULL;
    `);
  }
}
