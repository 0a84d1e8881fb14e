import { QueryRunner } from 'typeorm';
import { ForwardMigration } from '../src/platform/database/forward-migration.js';

export class SearchAndKnowledge1798317020623 extends ForwardMigration {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE "search_entries" (
        "message_id" uuid NOT NULL,
        "conversation_id" uuid NOT NULL,
        "author_id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "edited_at" timestamptz,
        "words" tsvector,
        CONSTRAINT "search_entries_pkey" PRIMARY KEY ("message_id")
      );
      CREATE INDEX "search_entries_words_idx"
        ON "search_entries" USING gin ("words");
      CREATE INDEX "search_entries_unsettled_idx"
        ON "search_entries" ("message_id") WHERE words IS NULL;
      CREATE INDEX "search_entries_conversation_id_message_id_idx"
        ON "search_entries" ("conversation_id", "message_id");
      CREATE TABLE "search_marks" (
        "conversation_id" uuid NOT NULL,
        "modified_at" timestamptz NOT NULL,
        "msg_index" integer NOT NULL,
        "backlog" integer NOT NULL DEFAULT '0',
        CONSTRAINT "search_marks_pkey" PRIMARY KEY ("conversation_id")
      );
      CREATE INDEX "search_marks_backlog_idx"
        ON "search_marks" ("backlog") WHERE backlog > 0;
      CREATE TABLE "knowledge_documents" (
        "id" uuid NOT NULL,
        "created_at" timestamptz NOT NULL,
        "bot_id" uuid NOT NULL,
        "name" text NOT NULL,
        "text_bytes" integer NOT NULL,
        "passage_count" integer NOT NULL,
        CONSTRAINT "knowledge_documents_pkey" PRIMARY KEY ("id")
      );
      CREATE INDEX "knowledge_documents_bot_id_id_idx"
        ON "knowledge_documents" ("bot_id", "id");
      CREATE TABLE "knowledge_passages" (
        "document_id" uuid NOT NULL,
        "position" integer NOT NULL,
        "text" text NOT NULL,
        "words" tsvector NOT NULL,
        CONSTRAINT "knowledge_passages_pkey" PRIMARY KEY ("document_id", "position")
      );
      CREATE INDEX "knowledge_passages_words_idx"
        ON "knowledge_passages" USING gin ("words");
      ALTER TABLE "knowledge_documents" ADD CONSTRAINT "knowledge_documents_bot_id_fkey"
        FOREIGN KEY ("bot_id") REFERENCES "bots"("id");
      ALTER TABLE "knowledge_passages" ADD CONSTRAINT "knowledge_passages_document_id_fkey"
        FOREIGN KEY ("document_id") REFERENCES "knowledge_documents"("id") ON DELETE CASCADE ON UPDATE NO ACTION DEFERRABLE INITIALLY DEFERRED;
    `);
    // The stock configurations drop common words, and so could not find "IT" or "to be or not to be".
    await runner.query(`
      CREATE TEXT SEARCH DICTIONARY english_forms (TEMPLATE = snowball, LANGUAGE = english);
      CREATE TEXT SEARCH DICTIONARY russian_forms (TEMPLATE = snowball, LANGUAGE = russian);
      CREATE TEXT SEARCH CONFIGURATION word_forms (COPY = pg_catalog.simple);
      ALTER TEXT SEARCH CONFIGURATION word_forms ALTER MAPPING FOR asciiword WITH english_forms;
      ALTER TEXT SEARCH CONFIGURATION word_forms ALTER MAPPING FOR word WITH russian_forms;
    `);
    // Every search reads all of an index's pending list, so that is kept short.
    await runner.query(`
      ALTER INDEX search_entries_words_idx SET (gin_pending_list_limit = 1024);
      ALTER INDEX knowledge_passages_words_idx SET (gin_pending_list_limit = 1024);
    `);
    // The messages that are there already are indexed while the server serves.
    await runner.query(`
      INSERT INTO search_marks (conversation_id, modified_at, msg_index, backlog)
      SELECT id, changed_at, last_msg_index, last_msg_index FROM conversations;
    `);
  }
}
