import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class LeasedWork1798314523627 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "work_lanes" (
        "kind" text NOT NULL,
        "key" text NOT NULL,
        "owner" text NOT NULL,
        "due_at" timestamptz,
        "attempts" integer NOT NULL DEFAULT '0',
        "lease_id" uuid,
        "leased_until" timestamptz,
        CONSTRAINT "work_lanes_pkey" PRIMARY KEY ("kind", "key")
      );
      CREATE INDEX "work_lanes_due_at_idx"
        ON "work_lanes" ("due_at");
      CREATE UNIQUE INDEX "work_lanes_lease_id_idx"
        ON "work_lanes" ("lease_id");
    `);
    await runner.query(`
      WITH moved AS (DELETE FROM delivery_lanes RETURNING *)
      INSERT INTO work_lanes (kind, key, owner, due_at, lease_id, leased_until)
      SELECT 'webhooks', bot_id || ' ' || conversation_id, bot_id, due_at, lease_id, leased_until FROM moved;
    `);
    // Nodes are upgraded one at a time, and those of 1.0.0 still write to the old table. It stays, always empty,
    // and passes their lanes on to the upgraded nodes.
    await runner.query(`
      CREATE FUNCTION forward_delivery_lane() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        INSERT INTO work_lanes (kind, key, owner, due_at)
        VALUES ('webhooks', NEW.bot_id || ' ' || NEW.conversation_id, NEW.bot_id, NEW.due_at)
        ON CONFLICT (kind, key) DO UPDATE SET due_at = least(work_lanes.due_at, excluded.due_at);
        RETURN NULL;
      END $$;
      CREATE TRIGGER forward_delivery_lane BEFORE INSERT ON delivery_lanes
        FOR EACH ROW EXECUTE FUNCTION forward_delivery_lane();
    `);
  }
}
