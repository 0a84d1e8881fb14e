import { AvatarView } from '../bots/bot.dto.js';
import { VISIBILITIES, type Visibility } from '../bots/bot.entity.js';
import { Field, Shown } from '../platform/input/field.js';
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
  @Shown(uuid()) id!: string;
  @Shown(text()) name!: string;
  @Shown(object(AvatarView)) avatar!: AvatarView;
  @Shown(oneOf(VISIBILITIES)) visibility!: Visibility;
  @Shown(uuid()) ownerUserId!: string;
  @Shown(text()) ownerName!: string;
  @Shown(boolean()) isActive!: boolean;
  @Shown(microCents(), { description: 'In the current UTC month.' }) spentMicroCents!: number;
  @Shown(microCents(), { nullable: true, description: "The owner's cap." }) maxSpendMicroCents!:
    number | null;
  @Shown(microCents(), { nullable: true }) adminMaxSpendMicroCents!: number | null;
  @Shown(timestamp()) createdAt!: Date;
}
