import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class MailAndSignOn1798319178473 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP INDEX "public"."invites_user_id_idx";
      CREATE TABLE "former_addresses" (
        "mark" text NOT NULL,
        CONSTRAINT "former_addresses_pkey" PRIMARY KEY ("mark")
      );
      CREATE TABLE "link_mails" (
        "invite_id" uuid NOT NULL,
        "sealed_url" text NOT NULL,
        CONSTRAINT "link_mails_pkey" PRIMARY KEY ("invite_id")
      );
      CREATE TABLE "sso_links" (
        "issuer" text NOT NULL,
        "subject_hash" text NOT NULL,
        "user_id" uuid NOT NULL,
        CONSTRAINT "sso_links_pkey" PRIMARY KEY ("issuer", "subject_hash")
      );
      CREATE UNIQUE INDEX "sso_links_user_id_issuer_idx"
        ON "sso_links" ("user_id", "issuer");
      ALTER TABLE "notifications" ADD "msg_index" integer;
      ALTER TABLE "notifications" ADD "awaits_mail" boolean NOT NULL DEFAULT false;
      ALTER TABLE "invites" ADD "origin" text NOT NULL DEFAULT 'administrator';
      CREATE INDEX "notifications_of_message_idx"
        ON "notifications" ("target_id") WHERE msg_index IS NOT NULL;
      CREATE INDEX "notifications_unread_messages_idx"
        ON "notifications" ("user_id", "conversation_id", "msg_index") WHERE read_at IS NULL;
      CREATE INDEX "notifications_to_mail_idx"
        ON "notifications" ("user_id", "id") WHERE awaits_mail;
      CREATE UNIQUE INDEX "invites_user_id_origin_idx"
        ON "invites" ("user_id", "origin");
      ALTER TABLE "link_mails" ADD CONSTRAINT "link_mails_invite_id_fkey"
        FOREIGN KEY ("invite_id") REFERENCES "invites"("id") ON DELETE CASCADE ON UPDATE NO ACTION;
      ALTER TABLE "sso_links" ADD CONSTRAINT "sso_links_user_id_fkey"
        FOREIGN KEY ("user_id") REFERENCES "users"("id");
    `);
  }
}
