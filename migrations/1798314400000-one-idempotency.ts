import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

/** Moves the keys of runs and tasks to the idempotency records, and takes all text out of those. */
export class OneIdempotency1798314400000 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE "idempotency_records" ADD "is_lasting" boolean NOT NULL DEFAULT false;
      DROP INDEX "idempotency_records_created_at_idx";
      CREATE INDEX "idempotency_records_created_at_idx"
        ON "idempotency_records" ("created_at") WHERE NOT is_lasting;

      UPDATE idempotency_records record SET result = CASE
          WHEN answer ? 'msgIndex' THEN answer -> 'id'
          WHEN answer ? 'approverIds' THEN jsonb_build_object('id', answer -> 'id')
          ELSE answer - '{name,title,description,tier,avatar,voice,fileName,warnings}'::text[]
            #- '{approval,title}' #- '{approval,description}' #- '{view,name}' #- '{view,peer}' #- '{member,name}'
        END::text
      FROM (SELECT slot, result::jsonb AS answer FROM idempotency_records WHERE result LIKE '{%') stored
      WHERE stored.slot = record.slot;

      INSERT INTO idempotency_records (slot, fingerprint, result, created_at, is_lasting)
      SELECT concat(bot_id, ' run ', idempotency_key), concat(conversation_id, ' ', trigger_message_id),
             to_json(id)::text, created_at, true
      FROM agent_runs
      UNION ALL
      SELECT concat(bot_id, ' task ', idempotency_key), fingerprint, to_json(id)::text, created_at, true
      FROM execution_tasks WHERE idempotency_key IS NOT NULL
      UNION ALL
      SELECT concat(bot_id, ' task-change ', task_id, ' ', receipt.idempotency_key), receipt.fingerprint,
             (answer - '{title,description,public_text,artifacts}'::text[]
               || jsonb_build_object('artifactIds', jsonb_path_query_array(answer, '$.artifacts[*].file_id')))::text,
             updated_at, true
      FROM task_receipts receipt JOIN execution_tasks task ON task.id = task_id;

      CREATE TABLE "task_revisions" (
        "task_id" uuid NOT NULL,
        "sequence" integer NOT NULL,
        "title" text NOT NULL,
        "description" text NOT NULL,
        "public_text" text NOT NULL,
        CONSTRAINT "task_revisions_pkey" PRIMARY KEY ("task_id", "sequence")
      );
      INSERT INTO task_revisions
      SELECT task_id, (answer ->> 'sequence')::integer, answer ->> 'title', answer ->> 'description',
             answer ->> 'public_text'
      FROM task_receipts;
      ALTER TABLE "task_revisions" ADD CONSTRAINT "task_revisions_task_id_fkey"
        FOREIGN KEY ("task_id") REFERENCES "execution_tasks"("id");

      DROP TABLE "task_receipts";
      DROP INDEX "agent_runs_bot_id_idempotency_key_idx";
      ALTER TABLE "execution_tasks" DROP COLUMN "idempotency_key", DROP COLUMN "fingerprint";
    `);
  }
}
