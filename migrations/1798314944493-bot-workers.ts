import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class BotWorkers1798314944493 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE "bot_events" ADD "is_finished" boolean NOT NULL DEFAULT false;
      ALTER TABLE "event_readers" ADD "worker_id" text;
      ALTER TABLE "event_readers" ADD "worker_until" timestamptz;
      ALTER TABLE "event_readers" ADD "reading_until" timestamptz;
      ALTER TABLE "event_readers" ADD "last_connected_at" timestamptz;
      ALTER TABLE "approvals" ADD "used_at" timestamptz;
    `);
  }
}
