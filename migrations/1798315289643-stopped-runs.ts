import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class StoppedRuns1798315289643 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE "agent_runs" ADD "partial_text" text;
      ALTER TABLE "agent_runs" ADD "stopped_by_user_id" uuid;
    `);
  }
}
