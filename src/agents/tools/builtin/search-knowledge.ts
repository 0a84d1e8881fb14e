import { MOST_QUERY } from '../../../chat/search/message-search.js';
import { Database } from '../../../platform/database/database.js';
import { Field } from '../../../platform/input/field.js';
import { name } from '../../../platform/input/rules.js';
import { KnowledgeSearch } from '../../knowledge/knowledge-search.js';
import { BuiltinTool, defineTool } from './builtin-tool.js';

export const SEARCH_KNOWLEDGE = 'search_knowledge';

class Question {
  @Field(name(MOST_QUERY), { description: 'Keywords, in the language of the documents.' }) query!: string;
}

export function searchKnowledge(database: Database, knowledge: KnowledgeSearch): BuiltinTool {
  const description =
    'Search the documents that your owner gave you. In your answer, name each document that you use.';
  return defineTool({ name: SEARCH_KNOWLEDGE, description, shape: Question }, async ({ query }, { bot }) => {
    const passages = await knowledge.search(database, bot.id, query);
    const lines = passages.map(({ documentName: document, text }) => JSON.stringify({ document, text }));
    return { output: lines.join('\n') || 'No document has these words.' };
  });
}
