import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class MessageAuthorName1798228895400 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE "messages" ADD "author_name" text NOT NULL DEFAULT '';
    `);
  }
}
