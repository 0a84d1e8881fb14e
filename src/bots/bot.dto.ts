import { Field, Shown } from '../platform/input/field.js';
import {
  boolean,
  microCents,
  name,
  object,
  oneOf,
  text,
  timestamp,
  trimmed,
  uuid,
} from '../platform/input/rules.js';
import { PageQuery } from '../platform/paging.js';
import { Bot, VISIBILITIES, type Visibility } from './bot.entity.js';
import { type Avatar, COLOURS, Profile, profileOf, SHAPES, type Tier, TIERS } from './profile.js';

const CLEARABLE = { optional: true, nullable: true };

export class BotQuery extends PageQuery {
  @Field(boolean(), { default: false, description: 'Adds the deleted bots that you own.' })
  includeDeleted!: boolean;
}

class AvatarInput {
  @Field(oneOf(SHAPES), { optional: true }) shape?: Avatar['shape'];
  @Field(oneOf(COLOURS), { optional: true }) colour?: Avatar['colour'];
}

export class ProfileInput {
  @Field(name(60), { optional: true, example: 'Release Notes' }) name?: string;
  @Field(trimmed({ max: 60 }), CLEARABLE) title?: string | null;
  @Field(trimmed({ max: 60 }), { ...CLEARABLE, description: 'Another name for `title`.' }) label?:
    string | null;
  @Field(text({ max: 4000 }), { optional: true, description: "The bot's standing rules." })
  description?: string;
  @Field(oneOf(TIERS), { optional: true }) tier?: Tier;
  @Field(object(AvatarInput), { optional: true }) avatar?: AvatarInput;
  @Field(trimmed({ max: 60 }), CLEARABLE) voice?: string | null;
}

export class CreateBot extends ProfileInput {
  @Field(oneOf(['template', 'profile']), {
    description:
      '`template` takes `templateId` and an optional `name`. `profile` takes `name` and the other profile fields.',
  })
  from!: 'template' | 'profile';
  @Field(name(100), { optional: true, description: "A starter's id or a share's." }) templateId?: string;
}

export class UpdateBot extends ProfileInput {
  @Field(oneOf(VISIBILITIES), { optional: true }) visibility?: Visibility;
  @Field(boolean(), { optional: true }) notifyOnFinish?: boolean;
  @Field(microCents(), { ...CLEARABLE, description: 'The cap for a UTC month.' }) maxSpendMicroCents?:
    number | null;
}

export class AvatarView {
  @Shown(oneOf(SHAPES)) shape!: Avatar['shape'];
  @Shown(oneOf(COLOURS)) colour!: Avatar['colour'];
}

export class ProfileView implements Profile {
  @Shown(text(), { example: 'Inbox Triage' }) name!: string;
  @Shown(text(), { nullable: true }) title!: string | null;
  @Shown(text()) description!: string;
  @Shown(oneOf(TIERS)) tier!: Tier;
  @Shown(object(AvatarView)) avatar!: AvatarView;
  @Shown(text(), { nullable: true }) voice!: string | null;
}

export class BotView extends ProfileView {
  @Shown(uuid()) id!: string;
  @Shown(oneOf(VISIBILITIES)) visibility!: Visibility;
  @Shown(text(), { nullable: true, example: 'inbox-triage' }) templateId!: string | null;
  @Shown(uuid()) ownerUserId!: string;
  @Shown(boolean()) notifyOnFinish!: boolean;
  @Shown(microCents(), { nullable: true }) maxSpendMicroCents!: number | null;
  @Shown(timestamp()) createdAt!: Date;
  @Shown(timestamp(), { nullable: true }) deletedAt!: Date | null;
}

export function botView(bot: Bot): BotView {
  const {
    id,
    visibility,
    templateId,
    ownerUserId,
    notifyOnFinish,
    maxSpendMicroCents,
    createdAt,
    deletedAt,
  } = bot;
  return {
    id,
    ...profileOf(bot),
    visibility,
    templateId,
    ownerUserId,
    notifyOnFinish,
    maxSpendMicroCents,
    createdAt,
    deletedAt,
  };
}
