import { Field, ResponseField } from '../../platform/input/field.js';
import { boolean, list, name, object, text, timestamp, uuid } from '../../platform/input/rules.js';
import { PageQuery } from '../../platform/paging.js';
import { MessageView } from '../messages/people/message.dto.js';
import { MOST_QUERY } from './message-search.js';

export class SearchQuery extends PageQuery {
  @Field(name(MOST_QUERY), {
    description: 'Words that must all be there, in any form. Also `"a phrase"` and `-word`.',
    example: 'report',
  })
  q!: string;
  @Field(uuid(), { optional: true }) conversationId?: string;
  @Field(uuid(), { optional: true, description: 'A person or a bot.' }) authorId?: string;
  @Field(timestamp(), { optional: true, description: 'Written at or after this time.' }) since?: string;
  @Field(timestamp(), { optional: true, description: 'Written at or before this time.' }) until?: string;
}

class ExcerptPartView {
  @ResponseField(text()) text!: string;
  @ResponseField(boolean()) isMatch!: boolean;
}

export class FoundMessageView extends MessageView {
  @ResponseField(list(object(ExcerptPartView)), {
    description: 'The text around the first match, in parts. It is plain text, with no markup added.',
  })
  excerpt!: ExcerptPartView[];
}
