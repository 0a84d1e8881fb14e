import { BotFile } from '../../files/file.dto.js';
import { Field, Shown } from '../../platform/input/field.js';
import { boolean, integer, list, object, oneOf, text, timestamp, uuid } from '../../platform/input/rules.js';
import { SYSTEM_TYPES } from '../message.entity.js';

export class HistoryQuery {
  @Field(integer(1, 100), { default: 50 }) limit!: number;
  @Field(integer(), { optional: true, description: 'The newest messages before this index.' })
  before_msg_index?: number;
  @Field(integer(), { optional: true, description: 'The oldest messages after this index.' })
  after_msg_index?: number;
  @Field(integer(), { optional: true, description: 'This message and its neighbours.' })
  around_msg_index?: number;
  @Field(uuid(), { optional: true, description: 'Only this root and its replies.' }) thread_id?: string;
  @Field(timestamp(), { optional: true, description: 'Only messages modified at or after this time.' })
  updated_since?: string;
}

class HistorySystemData {
  @Shown(text()) user_id!: string;
  @Shown(text()) user_name!: string;
  @Shown(uuid()) target_id!: string;
  @Shown(text()) target_name!: string;
  @Shown(text(), { nullable: true }) old_value!: string | null;
  @Shown(text(), { nullable: true }) new_value!: string | null;
}

class HistoryMessage {
  @Shown(uuid()) id!: string;
  @Shown(text()) text!: string;
  @Shown(text(), { description: 'Empty for a system message.' }) author_id!: string;
  @Shown(text(), { description: 'The real name, as it was when the message was written.' })
  author_name!: string;
  @Shown(oneOf(['user', 'bot', 'system'])) author_type!: string;
  @Shown(text(), { description: 'Always empty.' }) author_subtype!: string;
  @Shown(timestamp()) created_at!: string;
  @Shown(timestamp()) modified_at!: string;
  @Shown(integer(1)) msg_index!: number;
  @Shown(uuid(), { nullable: true }) parent_message_id!: string | null;
  @Shown(boolean()) is_deleted!: boolean;
  @Shown(boolean()) is_system!: boolean;
  @Shown(oneOf(SYSTEM_TYPES), { nullable: true }) system_type!: string | null;
  @Shown(object(HistorySystemData), { nullable: true }) system_data!: HistorySystemData | null;
  @Shown(integer()) reaction_count!: number;
  @Shown(list(object(BotFile))) attachments!: BotFile[];
  @Shown(text(), { nullable: true }) bot_metadata_json!: string | null;
  @Shown(list(uuid())) mentions!: string[];
}

export class HistoryAnswer {
  @Shown(list(object(HistoryMessage)), { description: 'Newest first.' }) messages!: HistoryMessage[];
  @Shown(boolean()) has_more!: boolean;
  @Shown(integer(), {
    nullable: true,
    description: "The page's lowest index, or its highest with `after_msg_index`.",
  })
  next_msg_index!: number | null;
}
