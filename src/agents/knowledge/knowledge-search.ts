import { Injectable, OnModuleDestroy } from '@nestjs/common';
import { Bot } from '../../bots/registry/bot.entity.js';
import { distinct } from '../../platform/collections.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { readRows } from '../../platform/database/row-statements.js';
import { Queryable } from '../../platform/database/statement.js';
import { OneAtATime } from '../../platform/queues.js';
import { Thread } from '../../platform/thread.js';
import { QuestionEmbedder } from './embedding/question-embedder.js';
import type { Found, SearchJob, SearchSetUp } from './index/search-thread.js';
import { KnowledgeDocument } from './knowledge.entity.js';
import { PassagePlace } from './stored-passages.js';

export const USUAL_PASSAGES = 5;
export const MOST_PASSAGES = 50;

export interface SearchOptions {
  limit?: number;
  /** The run that pays for embedding the question. */
  runId?: string;
}

@Injectable()
export class KnowledgeSearch implements OnModuleDestroy {
  private readonly thread: Thread<SearchJob, Found>;
  /** A crowd that asks one bot delays another's search by one search, and reads the bot's index once. */
  private readonly searches: OneAtATime = new OneAtATime();

  constructor(
    private readonly questions: QuestionEmbedder,
    private readonly database: Database,
    settings: Settings,
  ) {
    const setUp: SearchSetUp = { databaseUrl: database.url, cacheBytes: settings.knowledgeCacheBytes };
    this.thread = new Thread(new URL('./index/search-thread.js', import.meta.url), setUp);
  }

  hasKnowledge({ manager }: Queryable, botId: string): Promise<boolean> {
    return manager.existsBy(KnowledgeDocument, { botId });
  }

  /** The passages that best answer a question or a few keywords, the best first. Call it outside a transaction. */
  async search(
    bot: Bot,
    question: string,
    { limit = USUAL_PASSAGES, runId }: SearchOptions = {},
  ): Promise<Found> {
    const meaning = await this.questions.meaningOf(bot, question, runId);
    return this.searches.run(bot.id, () => this.thread.run({ botId: bot.id, question, limit, meaning }));
  }

  /** Who added the documents that these passages are from. */
  async authorsOf(passages: PassagePlace[]): Promise<string[]> {
    const ids = distinct(passages.map(({ documentId }) => documentId));
    return distinct((await readRows(this.database, KnowledgeDocument, ids)).map(({ authorId }) => authorId));
  }

  onModuleDestroy(): Promise<void> {
    return this.thread.stop();
  }
}
