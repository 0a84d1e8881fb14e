import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class Models1798316345863 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "metered_months" (
        "holder_id" uuid NOT NULL,
        "month" text NOT NULL,
        "spent" bigint NOT NULL,
        "reserved" bigint NOT NULL,
        CONSTRAINT "metered_months_pkey" PRIMARY KEY ("holder_id", "month")
      );
      CREATE TABLE "metered_spend" (
        "bot_id" uuid NOT NULL,
        "day" date NOT NULL,
        "owner_user_id" uuid NOT NULL,
        "organisation_id" uuid NOT NULL,
        "micro_cents" bigint NOT NULL,
        "calls" bigint NOT NULL,
        CONSTRAINT "metered_spend_pkey" PRIMARY KEY ("bot_id", "day", "owner_user_id")
      );
      CREATE INDEX "metered_spend_organisation_id_day_idx"
        ON "metered_spend" ("organisation_id", "day");
      CREATE TABLE "spend_notices" (
        "holder_id" uuid NOT NULL,
        "month" text NOT NULL,
        "type" text NOT NULL,
        CONSTRAINT "spend_notices_pkey" PRIMARY KEY ("holder_id", "month", "type")
      );
      CREATE TABLE "model_reservations" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "owner_user_id" uuid NOT NULL,
        "bot_id" uuid NOT NULL,
        "agent_run_id" uuid,
        "tier" text NOT NULL,
        "model" text NOT NULL,
        "input_tokens" bigint NOT NULL,
        "output_tokens" bigint NOT NULL,
        "cost_micro_cents" bigint NOT NULL,
        "held_until" timestamptz NOT NULL,
        CONSTRAINT "model_reservations_pkey" PRIMARY KEY ("id")
      );
      CREATE TABLE "model_calls" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "owner_user_id" uuid NOT NULL,
        "bot_id" uuid NOT NULL,
        "agent_run_id" uuid,
        "tier" text NOT NULL,
        "model" text NOT NULL,
        "input_tokens" bigint NOT NULL,
        "output_tokens" bigint NOT NULL,
        "cost_micro_cents" bigint NOT NULL,
        "estimated" boolean NOT NULL,
        "outcome" text NOT NULL,
        "duration_ms" bigint NOT NULL,
        CONSTRAINT "model_calls_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "model_calls_agent_run_id_idx"
        ON "model_calls" ("agent_run_id") WHERE agent_run_id IS NOT NULL;
      CREATE INDEX "model_calls_bot_id_id_idx"
        ON "model_calls" ("bot_id", "id");
      CREATE INDEX "model_calls_organisation_id_id_idx"
        ON "model_calls" ("organisation_id", "id");
      CREATE TABLE "model_providers" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "name" text NOT NULL,
        "base_url" text NOT NULL,
        "api_key" text,
        "limit_field" text NOT NULL,
        CONSTRAINT "model_providers_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "model_providers_organisation_id_id_idx"
        ON "model_providers" ("organisation_id", "id");
      CREATE TABLE "model_tiers" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "tier" text NOT NULL,
        "provider_id" uuid NOT NULL,
        "model" text NOT NULL,
        "input_price" bigint NOT NULL,
        "output_price" bigint NOT NULL,
        "cached_input_price" bigint NOT NULL,
        "max_output_tokens" integer NOT NULL,
        "context_tokens" integer NOT NULL,
        "reads_images" boolean NOT NULL,
        CONSTRAINT "model_tiers_pkey" PRIMARY KEY ("id")
      );
      CREATE UNIQUE INDEX "model_tiers_organisation_id_tier_idx"
        ON "model_tiers" ("organisation_id", "tier");
      CREATE TABLE "model_budgets" (
        "organisation_id" uuid NOT NULL,
        "max_spend_micro_cents" bigint,
        "max_spend_per_owner_micro_cents" bigint,
        CONSTRAINT "model_budgets_pkey" PRIMARY KEY ("organisation_id")
      );
      ALTER TABLE "bots" ADD "model_access" boolean NOT NULL DEFAULT false;
      ALTER TABLE "model_providers" ADD CONSTRAINT "model_providers_organisation_id_fkey"
        FOREIGN KEY ("organisation_id") REFERENCES "organisations"("id");
      ALTER TABLE "model_tiers" ADD CONSTRAINT "model_tiers_organisation_id_fkey"
        FOREIGN KEY ("organisation_id") REFERENCES "organisations"("id");
      ALTER TABLE "model_tiers" ADD CONSTRAINT "model_tiers_provider_id_fkey"
        FOREIGN KEY ("provider_id") REFERENCES "model_providers"("id");
      ALTER TABLE "model_budgets" ADD CONSTRAINT "model_budgets_organisation_id_fkey"
        FOREIGN KEY ("organisation_id") REFERENCES "organisations"("id");
    `);
  }
}
