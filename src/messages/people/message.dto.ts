import { Participant } from '../../conversations/participants.js';
import { FileView, MOST_ATTACHMENTS } from '../../files/file.dto.js';
import { Field, Shown } from '../../platform/input/field.js';
import { boolean, integer, list, object, oneOf, text, timestamp, uuid } from '../../platform/input/rules.js';
import { PageQuery } from '../../platform/paging.js';
import { CARD_TYPES, SYSTEM_TYPES } from '../message.entity.js';
import { MOST_TEXT } from '../own-message.js';

export class MessageQuery extends PageQuery {
  @Field(uuid(), { optional: true, description: 'Only this root and its replies.' }) threadId?: string;
  @Field(timestamp(), { optional: true, description: 'Only messages modified at or after this time.' })
  updatedSince?: string;
  @Field(boolean(), { default: false, description: 'Leaves replies out.' }) topLevel!: boolean;
}

export class EditMessage {
  @Field(text({ max: MOST_TEXT }), { example: 'Hello!' }) text!: string;
}

export class SendMessage {
  @Field(text({ max: MOST_TEXT }), {
    default: '',
    description: 'May be empty with files.',
    example: 'Hello!',
  })
  text!: string;
  @Field(uuid(), { optional: true, nullable: true }) parentMessageId?: string | null;
  @Field(list(uuid(), MOST_ATTACHMENTS), { optional: true }) fileIds?: string[];
}

export class ReactionView {
  @Shown(text()) emoji!: string;
  @Shown(integer(1)) count!: number;
  @Shown(list(uuid())) memberIds!: string[];
}

export class SystemView {
  @Shown(oneOf(SYSTEM_TYPES)) type!: string;
  @Shown(uuid()) userId!: string;
  @Shown(text()) userName!: string;
  @Shown(text(), { nullable: true }) oldValue!: string | null;
  @Shown(text(), { nullable: true }) newValue!: string | null;
}

class CardView {
  @Shown(oneOf(CARD_TYPES)) type!: string;
  @Shown(uuid()) id!: string;
}

export class MessageView {
  @Shown(uuid()) id!: string;
  @Shown(uuid()) conversationId!: string;
  @Shown(integer(1)) msgIndex!: number;
  @Shown(text()) text!: string;
  @Shown(object(Participant), { description: 'Always the real one.' }) author!: Participant;
  @Shown(text(), { nullable: true, description: 'The name that a bot chose for this message.' })
  displayName!: string | null;
  @Shown(text(), { nullable: true }) displayAvatarUrl!: string | null;
  @Shown(uuid(), { nullable: true }) parentMessageId!: string | null;
  @Shown(integer()) replyCount!: number;
  @Shown(list(uuid())) mentions!: string[];
  @Shown(list(object(FileView))) attachments!: FileView[];
  @Shown(list(object(ReactionView))) reactions!: ReactionView[];
  @Shown(text(), { nullable: true }) metadataJson!: string | null;
  @Shown(object(SystemView), { nullable: true }) system!: SystemView | null;
  @Shown(object(CardView), { nullable: true, description: 'The run, task or approval that it stands for.' })
  card!: CardView | null;
  @Shown(boolean()) isDeleted!: boolean;
  @Shown(timestamp(), { nullable: true }) editedAt!: Date | null;
  @Shown(timestamp()) createdAt!: Date;
  @Shown(timestamp()) modifiedAt!: Date;
}
