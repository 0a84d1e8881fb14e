import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

/** Reads the facts back out of the five sentences that notifications were stored as. */
export class NotificationFacts1798314400001 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE "notifications" ADD "facts" jsonb;
      UPDATE notifications SET facts = CASE type
        WHEN 'run_finished' THEN jsonb_build_object(
          'botName', substring(text FROM '^(.*) has finished a run: [a-z]+[.]$'),
          'status', substring(text FROM ' ([a-z]+)[.]$'))
        WHEN 'api_key_created' THEN jsonb_object(
          '{makerName,keyName}', regexp_match(text, '^(.*) made an API key that acts as you: (.*)$'))
        ELSE jsonb_build_object('botName', substring(text FROM CASE type
          WHEN 'task_review' THEN '^(.*) has completed a task that waits for review[.]$'
          WHEN 'approval_pending' THEN '^(.*) is waiting for your approval[.]$'
          ELSE '^(.*) has reached its spend cap for this month[.]$' END))
      END;
      ALTER TABLE "notifications" ALTER COLUMN "facts" SET NOT NULL, DROP COLUMN "text";
    `);
  }
}
