import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class Core1798228175868 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "idempotency_records" (
        "slot" text NOT NULL,
        "fingerprint" text NOT NULL,
        "result" text,
        "created_at" timestamptz NOT NULL,
        CONSTRAINT "idempotency_records_pkey" PRIMARY KEY ("slot")
      );
      CREATE INDEX "idempotency_records_created_at_idx"
        ON "idempotency_records" ("created_at");
      CREATE TABLE "audit_entries" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "actor_user_id" uuid,
        "action" text NOT NULL,
        "target_type" text NOT NULL,
        "target_id" uuid NOT NULL,
        "changes" jsonb NOT NULL,
        CONSTRAINT "audit_entries_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "audit_entries_target_id_id_idx"
        ON "audit_entries" ("target_id", "id");
      CREATE INDEX "audit_entries_organisation_id_id_idx"
        ON "audit_entries" ("organisation_id", "id");
      CREATE TABLE "organisations" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "name" text NOT NULL,
        CONSTRAINT "organisations_pkey" PRIMARY KEY ("id")
      );
      CREATE TABLE "users" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "email" text NOT NULL,
        "name" text NOT NULL,
        "role" text NOT NULL,
        "is_active" boolean NOT NULL,
        "password_hash" text,
        CONSTRAINT "users_pkey" PRIMARY KEY ("id")
      );
      CREATE UNIQUE INDEX "users_email_idx"
        ON "users" ("email");
      CREATE INDEX "users_organisation_id_id_idx"
        ON "users" ("organisation_id", "id");
      CREATE TABLE "bots" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "owner_user_id" uuid NOT NULL,
        "visibility" text NOT NULL,
        "template_id" text,
        "name" text NOT NULL,
        "title" text,
        "description" text NOT NULL,
        "tier" text NOT NULL,
        "avatar" jsonb NOT NULL,
        "voice" text,
        "notify_on_finish" boolean NOT NULL,
        "max_spend_micro_cents" bigint,
        "admin_max_spend_micro_cents" bigint,
        "token_hash" text,
        "token_prefix" text,
        "avatar_url" text,
        "event_types" text array NOT NULL,
        "delivery_mode" text NOT NULL,
        "webhook_url" text,
        "webhook_secret" text,
        "context_size" integer NOT NULL,
        "is_active" boolean NOT NULL,
        "deleted_at" timestamptz,
        CONSTRAINT "bots_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "bots_owner_user_id_idx"
        ON "bots" ("owner_user_id");
      CREATE UNIQUE INDEX "bots_token_hash_idx"
        ON "bots" ("token_hash") WHERE token_hash IS NOT NULL;
      CREATE INDEX "bots_organisation_id_id_idx"
        ON "bots" ("organisation_id", "id");
      CREATE TABLE "conversations" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "type" text NOT NULL,
        "visibility" text NOT NULL,
        "name" text,
        "pair" uuid array,
        "is_default" boolean NOT NULL,
        "created_by_user_id" uuid,
        "last_msg_index" integer NOT NULL,
        "changed_at" timestamptz NOT NULL,
        "bot_exchange" jsonb,
        CONSTRAINT "conversations_pkey" PRIMARY KEY ("id")
      );
      CREATE UNIQUE INDEX "conversations_pair_idx"
        ON "conversations" ("pair");
      CREATE INDEX "conversations_organisation_id_id_idx"
        ON "conversations" ("organisation_id", "id");
      CREATE TABLE "event_payloads" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "type" text NOT NULL,
        "conversation_id" uuid NOT NULL,
        "thread_id" uuid,
        "message_id" uuid,
        "actor_id" uuid,
        "data" json NOT NULL,
        CONSTRAINT "event_payloads_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "event_payloads_message_id_idx"
        ON "event_payloads" ("message_id");
      CREATE INDEX "event_payloads_created_at_idx"
        ON "event_payloads" ("created_at");
      CREATE TABLE "bot_events" (
        "bot_id" uuid NOT NULL,
        "seq" bigint NOT NULL,
        "payload_id" uuid NOT NULL,
        "for_poll" boolean NOT NULL,
        "for_stream" boolean NOT NULL,
        "created_at" timestamptz NOT NULL,
        CONSTRAINT "bot_events_pkey" PRIMARY KEY ("bot_id", "seq")
      );
      CREATE INDEX "bot_events_created_at_idx"
        ON "bot_events" ("created_at");
      CREATE INDEX "bot_events_stream_idx"
        ON "bot_events" ("bot_id", "seq") WHERE for_stream;
      CREATE TABLE "event_counters" (
        "bot_id" uuid NOT NULL,
        "last_seq" bigint NOT NULL,
        CONSTRAINT "event_counters_pkey" PRIMARY KEY ("bot_id")
      );
      CREATE TABLE "event_readers" (
        "bot_id" uuid NOT NULL,
        "polled_seq" bigint,
        "streamed_seq" bigint NOT NULL,
        "stream_generation" bigint NOT NULL,
        CONSTRAINT "event_readers_pkey" PRIMARY KEY ("bot_id")
      );
      CREATE TABLE "files" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "conversation_id" uuid NOT NULL,
        "uploader_id" uuid NOT NULL,
        "message_id" uuid,
        "status" text NOT NULL,
        "file_name" text NOT NULL,
        "mime_type" text NOT NULL,
        "file_type" text NOT NULL,
        "file_size" bigint NOT NULL,
        "width" integer,
        "height" integer,
        CONSTRAINT "files_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "files_message_id_idx"
        ON "files" ("message_id");
      CREATE TABLE "messages" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "conversation_id" uuid NOT NULL,
        "msg_index" integer NOT NULL,
        "parent_message_id" uuid,
        "author_id" uuid,
        "author_type" text NOT NULL,
        "display_name" text,
        "display_avatar_url" text,
        "text" text NOT NULL,
        "metadata_json" text,
        "mentions" uuid array NOT NULL,
        "attachments" json NOT NULL,
        "reaction_count" integer NOT NULL,
        "system_type" text,
        "system_data" json,
        "card" jsonb,
        "is_silent" boolean NOT NULL,
        "is_deleted" boolean NOT NULL,
        "edited_at" timestamptz,
        "modified_at" timestamptz NOT NULL,
        CONSTRAINT "messages_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "messages_parent_message_id_msg_index_idx"
        ON "messages" ("parent_message_id", "msg_index") WHERE parent_message_id IS NOT NULL;
      CREATE INDEX "messages_conversation_id_modified_at_idx"
        ON "messages" ("conversation_id", "modified_at");
      CREATE UNIQUE INDEX "messages_conversation_id_msg_index_idx"
        ON "messages" ("conversation_id", "msg_index");
      CREATE TABLE "machines" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "user_id" uuid NOT NULL,
        "name" text NOT NULL,
        "local_execution" text NOT NULL,
        CONSTRAINT "machines_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "machines_user_id_id_idx"
        ON "machines" ("user_id", "id");
      CREATE TABLE "notifications" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "user_id" uuid NOT NULL,
        "type" text NOT NULL,
        "text" text NOT NULL,
        "bot_id" uuid,
        "conversation_id" uuid,
        "target_id" uuid NOT NULL,
        "read_at" timestamptz,
        CONSTRAINT "notifications_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "notifications_user_id_id_idx"
        ON "notifications" ("user_id", "id");
      CREATE TABLE "api_keys" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "user_id" uuid NOT NULL,
        "name" text NOT NULL,
        "scope" text NOT NULL,
        "hash" text NOT NULL,
        "prefix" text NOT NULL,
        "expires_at" timestamptz,
        CONSTRAINT "api_keys_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "api_keys_user_id_idx"
        ON "api_keys" ("user_id");
      CREATE UNIQUE INDEX "api_keys_hash_idx"
        ON "api_keys" ("hash");
      CREATE INDEX "api_keys_organisation_id_id_idx"
        ON "api_keys" ("organisation_id", "id");
      CREATE TABLE "invites" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "user_id" uuid NOT NULL,
        "hash" text NOT NULL,
        "expires_at" timestamptz NOT NULL,
        CONSTRAINT "invites_pkey" PRIMARY KEY ("id")
      );
      CREATE UNIQUE INDEX "invites_user_id_idx"
        ON "invites" ("user_id");
      CREATE UNIQUE INDEX "invites_hash_idx"
        ON "invites" ("hash");
      CREATE TABLE "sign_ins" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "user_id" uuid NOT NULL,
        "hash" text NOT NULL,
        "expires_at" timestamptz NOT NULL,
        CONSTRAINT "sign_ins_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "sign_ins_user_id_idx"
        ON "sign_ins" ("user_id");
      CREATE UNIQUE INDEX "sign_ins_hash_idx"
        ON "sign_ins" ("hash");
      CREATE TABLE "template_shares" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "organisation_id" uuid NOT NULL,
        "shared_by_user_id" uuid NOT NULL,
        "profile" jsonb NOT NULL,
        CONSTRAINT "template_shares_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "template_shares_organisation_id_id_idx"
        ON "template_shares" ("organisation_id", "id");
      CREATE TABLE "daily_spend" (
        "bot_id" uuid NOT NULL,
        "day" date NOT NULL,
        "micro_cents" bigint NOT NULL,
        CONSTRAINT "daily_spend_pkey" PRIMARY KEY ("bot_id", "day")
      );
      CREATE TABLE "members" (
        "conversation_id" uuid NOT NULL,
        "member_id" uuid NOT NULL,
        "member_type" text NOT NULL,
        "joined_at" timestamptz NOT NULL,
        "last_read_msg_index" integer NOT NULL,
        CONSTRAINT "members_pkey" PRIMARY KEY ("conversation_id", "member_id")
      );
      CREATE INDEX "members_member_id_conversation_id_idx"
        ON "members" ("member_id", "conversation_id");
      CREATE INDEX "members_bots_idx"
        ON "members" ("conversation_id") WHERE member_type = 'bot';
      CREATE TABLE "reactions" (
        "message_id" uuid NOT NULL,
        "emoji" text NOT NULL,
        "member_id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        CONSTRAINT "reactions_pkey" PRIMARY KEY ("message_id", "emoji", "member_id")
      );
      CREATE TABLE "bot_policies" (
        "organisation_id" uuid NOT NULL,
        "local_execution_ceiling" text NOT NULL,
        "status_locale" text NOT NULL,
        CONSTRAINT "bot_policies_pkey" PRIMARY KEY ("organisation_id")
      );
      ALTER TABLE "users" ADD CONSTRAINT "users_organisation_id_fkey"
        FOREIGN KEY ("organisation_id") REFERENCES "organisations"("id");
      ALTER TABLE "bots" ADD CONSTRAINT "bots_organisation_id_fkey"
        FOREIGN KEY ("organisation_id") REFERENCES "organisations"("id");
      ALTER TABLE "bots" ADD CONSTRAINT "bots_owner_user_id_fkey"
        FOREIGN KEY ("owner_user_id") REFERENCES "users"("id");
      ALTER TABLE "conversations" ADD CONSTRAINT "conversations_organisation_id_fkey"
        FOREIGN KEY ("organisation_id") REFERENCES "organisations"("id");
      ALTER TABLE "event_counters" ADD CONSTRAINT "event_counters_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "event_readers" ADD CONSTRAINT "event_readers_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "files" ADD CONSTRAINT "files_conversation_id_fkey"
        FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id");
      ALTER TABLE "machines" ADD CONSTRAINT "machines_user_id_fkey"
        FOREIGN KEY ("user_id") REFERENCES "users"("id");
      ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_user_id_fkey"
        FOREIGN KEY ("user_id") REFERENCES "users"("id");
      ALTER TABLE "invites" ADD CONSTRAINT "invites_user_id_fkey"
        FOREIGN KEY ("user_id") REFERENCES "users"("id");
      ALTER TABLE "sign_ins" ADD CONSTRAINT "sign_ins_user_id_fkey"
        FOREIGN KEY ("user_id") REFERENCES "users"("id");
      ALTER TABLE "template_shares" ADD CONSTRAINT "template_shares_shared_by_user_id_fkey"
        FOREIGN KEY ("shared_by_user_id") REFERENCES "users"("id");
      ALTER TABLE "daily_spend" ADD CONSTRAINT "daily_spend_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "members" ADD CONSTRAINT "members_conversation_id_fkey"
        FOREIGN KEY ("conversation_id") REFERENCES "conversations"("id");
      ALTER TABLE "reactions" ADD CONSTRAINT "reactions_message_id_fkey"
        FOREIGN KEY ("message_id") REFERENCES "messages"("id");
      ALTER TABLE "bot_policies" ADD CONSTRAINT "bot_policies_organisation_id_fkey"
        FOREIGN KEY ("organisation_id") REFERENCES "organisations"("id");
    `);
  }
}
