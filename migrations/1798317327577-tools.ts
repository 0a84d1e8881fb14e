import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class Tools1798317327577 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "tool_servers" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "name" text NOT NULL,
        "url" text NOT NULL,
        "headers" text,
        "available_to" text NOT NULL,
        "tools" json NOT NULL,
        "banned_names" text array NOT NULL,
        CONSTRAINT "tool_servers_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "tool_servers_organisation_id_id_idx"
        ON "tool_servers" ("organisation_id", "id");
      CREATE TABLE "tool_grants" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "bot_id" uuid NOT NULL,
        "server_id" uuid,
        "name" text NOT NULL,
        "policy" text NOT NULL,
        "approver" text NOT NULL,
        CONSTRAINT "tool_grants_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "tool_grants_bot_id_idx"
        ON "tool_grants" ("bot_id");
      CREATE INDEX "tool_grants_server_id_idx"
        ON "tool_grants" ("server_id");
      ALTER TABLE "tool_servers" ADD CONSTRAINT "tool_servers_organisation_id_fkey"
        FOREIGN KEY ("organisation_id") REFERENCES "organisations"("id");
      ALTER TABLE "tool_grants" ADD CONSTRAINT "tool_grants_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "tool_grants" ADD CONSTRAINT "tool_grants_server_id_fkey"
        FOREIGN KEY ("server_id") REFERENCES "tool_servers"("id") ON DELETE CASCADE ON UPDATE NO ACTION;
    `);
  }
}
