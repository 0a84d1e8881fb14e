import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class Preferences1798318197629 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE "users" ADD "locale" text;
      ALTER TABLE "users" ADD "muted_mail" text array NOT NULL DEFAULT '{}';
    `);
  }
}
