import { MOST_QUERY } from '../../chat/search/message-search.js';
import { Field, ResponseField } from '../../platform/input/field.js';
import { integer, list, name, object, refined, text, timestamp, uuid } from '../../platform/input/rules.js';
import { KnowledgeDocument } from './document.entity.js';

export class AddDocument {
  @Field(name(255), {
    optional: true,
    description: "Required with `text`; else the file's name.",
    example: 'Refunds',
  })
  name?: string;
  @Field(refined(text(), 'must not be blank', (value) => value.trim() !== ''), {
    optional: true,
    example: 'Refunds are paid within 14 days.',
  })
  text?: string;
  @Field(uuid(), {
    optional: true,
    description:
      'In place of `text`: a text or PDF file that you have uploaded and confirmed. It is used up.',
  })
  fileId?: string;
}

export class DocumentView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(integer(), { description: 'The size of its text in UTF-8.' }) textBytes!: number;
  @ResponseField(timestamp()) createdAt!: Date;
}

export function documentView({ id, name, textBytes, createdAt }: KnowledgeDocument): DocumentView {
  return { id, name, textBytes, createdAt };
}

export class KnowledgeQuery {
  @Field(name(MOST_QUERY), { description: 'A question, or a few words.', example: 'When are refunds paid?' })
  q!: string;
}

class PassageView {
  @ResponseField(uuid()) documentId!: string;
  @ResponseField(text()) documentName!: string;
  @ResponseField(text()) text!: string;
}

export class FoundPassages {
  @ResponseField(list(object(PassageView)), { description: 'Up to five, the best first.' })
  passages!: PassageView[];
}
