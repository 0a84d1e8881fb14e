import { Injectable } from '@nestjs/common';
import { phraseOf, soughtWordsOf } from '../../chat/search/language/words.js';
import { distinct } from '../../platform/collections.js';
import { Queryable } from '../../platform/database/statement.js';
import { KnowledgeDocument } from './document.entity.js';
import { RANK_PASSAGES } from './knowledge.sql.js';

const MOST_WORDS = 40;
const MOST_PASSAGES = 5;

export interface FoundPassage {
  documentId: string;
  documentName: string;
  text: string;
}

@Injectable()
export class KnowledgeSearch {
  hasKnowledge({ manager }: Queryable, botId: string): Promise<boolean> {
    return manager.existsBy(KnowledgeDocument, { botId });
  }

  /** The passages of a bot's documents that best answer a question or a few keywords, the best first. */
  async search({ manager }: Queryable, botId: string, query: string): Promise<FoundPassage[]> {
    const words = (query.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).flatMap(soughtWordsOf);
    const documents = await manager.findBy(KnowledgeDocument, { botId });
    return manager.query(RANK_PASSAGES, [
      documents.map(({ id }) => id),
      documents.reduce((sum, { passageCount }) => sum + passageCount, 0),
      distinct(words.map((word) => phraseOf([word]))).slice(0, MOST_WORDS),
      MOST_PASSAGES,
    ]);
  }
}
