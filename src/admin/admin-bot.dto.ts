import { AvatarView } from '../bots/registry/bot.dto.js';
import { VISIBILITIES, type Visibility } from '../bots/registry/bot.entity.js';
import { Field, ResponseField } from '../platform/input/field.js';
import { boolean, microCents, object, oneOf, text, timestamp, uuid } from '../platform/input/rules.js';

export class GovernBot {
  @Field(boolean(), {
    optional: true,
    description: 'Off: its calls get 401, and its streams, deliveries and runs end.',
  })
  isActive?: boolean;
  @Field(uuid(), { optional: true, description: "A new owner ends the bot's token and its webhook." })
  ownerUserId?: string;
  @Field(microCents(), {
    optional: true,
    nullable: true,
    description: "The lower of this and the owner's cap holds.",
  })
  adminMaxSpendMicroCents?: number | null;
}

export class AdminBotView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(object(AvatarView)) avatar!: AvatarView;
  @ResponseField(oneOf(VISIBILITIES)) visibility!: Visibility;
  @ResponseField(uuid()) ownerUserId!: string;
  @ResponseField(text()) ownerName!: string;
  @ResponseField(boolean()) isActive!: boolean;
  @ResponseField(microCents(), { description: 'In the current UTC month.' }) spentMicroCents!: number;
  @ResponseField(microCents(), { nullable: true, description: "The owner's cap." }) maxSpendMicroCents!:
    number | null;
  @ResponseField(microCents(), { nullable: true }) adminMaxSpendMicroCents!: number | null;
  @ResponseField(timestamp()) createdAt!: Date;
}
