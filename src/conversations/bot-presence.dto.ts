import { DELIVERY_MODES, type DeliveryMode, SUBSCRIBABLE_EVENTS } from '../bots/bot.entity.js';
import { Ok } from '../platform/http/dialect.js';
import { Field, Shown } from '../platform/input/field.js';
import { boolean, list, object, oneOf, text, uuid } from '../platform/input/rules.js';

class BotSelf {
  @Shown(uuid()) id!: string;
  @Shown(uuid()) space_id!: string;
  @Shown(text(), { example: 'Inbox Triage' }) display_name!: string;
  @Shown(text()) avatar_url!: string;
  @Shown(boolean()) is_active!: boolean;
  @Shown(list(oneOf(SUBSCRIBABLE_EVENTS))) event_types!: string[];
  @Shown(list(uuid())) channel_ids!: string[];
  @Shown(oneOf(DELIVERY_MODES)) event_delivery_mode!: DeliveryMode;
  @Shown(text()) webhook_url!: string;
}

export class BotMeAnswer extends Ok {
  @Shown(object(BotSelf)) bot!: BotSelf;
}

export class BotConversation {
  @Shown(uuid()) id!: string;
  @Shown(oneOf(['group', 'dm'])) type!: 'group' | 'dm';
  @Shown(oneOf(['public', 'private', 'dm'])) scope!: 'public' | 'private' | 'dm';
  @Shown(text(), { description: 'Empty for a DM.' }) name!: string;
  @Shown(text(), { description: 'The person in a DM; empty for a channel.' }) user_id!: string;
  @Shown(boolean()) is_member!: boolean;
}

export class BotConversationsAnswer extends Ok {
  @Shown(list(object(BotConversation))) conversations!: BotConversation[];
}

export class OpenDm {
  @Field(uuid()) user_id!: string;
}

export class DmAnswer extends Ok {
  @Shown(uuid()) conversation_id!: string;
}
