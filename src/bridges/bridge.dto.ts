import { API_KEY_PATTERN } from '../platform/config/service-settings.js';
import { Field, ResponseField } from '../platform/input/field.js';
import { boolean, oneOf, refined, text, timestamp, trimmed, url, uuid } from '../platform/input/rules.js';
import {
  type BridgeAudience,
  BRIDGE_AUDIENCES,
  Bridge,
  BRIDGE_STATES,
  type BridgeState,
} from './bridge.entity.js';
import { AccountLink } from './links/link.entity.js';
import { PLATFORM_NAMES, type PlatformName } from './platform.js';

const TOKEN = refined(trimmed({ max: 4096 }), 'must be printable ASCII', (token) =>
  API_KEY_PATTERN.test(token),
);
const API_URL = url(['https', 'http']);
const AUDIENCE = 'Who is answered: people who have linked their account, or guests as well.';

export class CreateBridge {
  @Field(uuid()) botId!: string;
  @Field(oneOf(PLATFORM_NAMES)) platform!: PlatformName;
  @Field(TOKEN, { description: "The bot's token. Stored encrypted, and never shown again." }) token!: string;
  @Field(TOKEN, { optional: true, description: "Slack's app-level token, for Socket Mode." })
  appToken?: string;
  @Field(API_URL, { optional: true, description: "The platform's own, unless given." }) apiUrl?: string;
  @Field(oneOf(BRIDGE_AUDIENCES), { default: 'linked', description: AUDIENCE }) audience!: BridgeAudience;
}

export class UpdateBridge {
  @Field(TOKEN, { optional: true, description: 'Of the same account. A token that works ends a pause.' })
  token?: string;
  @Field(TOKEN, { optional: true }) appToken?: string;
  @Field(API_URL, { optional: true, description: 'Another origin needs the tokens again.' }) apiUrl?: string;
  @Field(oneOf(BRIDGE_AUDIENCES), { optional: true, description: AUDIENCE }) audience?: BridgeAudience;
  @Field(boolean(), {
    optional: true,
    description: 'Posts wait during a pause. Ending it checks the tokens.',
  })
  isPaused?: boolean;
}

export class BridgeView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(uuid()) botId!: string;
  @ResponseField(oneOf(PLATFORM_NAMES)) platform!: PlatformName;
  @ResponseField(text()) apiUrl!: string;
  @ResponseField(oneOf(BRIDGE_AUDIENCES)) audience!: BridgeAudience;
  @ResponseField(text(), { description: "The bot's name there." }) handle!: string;
  @ResponseField(text(), { nullable: true }) workspace!: string | null;
  @ResponseField(oneOf(BRIDGE_STATES), {
    description: '`paused` is by an administrator, or by a refused token.',
  })
  state!: BridgeState;
  @ResponseField(text(), { nullable: true }) lastError!: string | null;
  @ResponseField(timestamp(), { nullable: true }) lastErrorAt!: string | null;
  @ResponseField(timestamp()) createdAt!: string;
}

export class GuestView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(timestamp()) createdAt!: Date;
}

export function bridgeView(bridge: Bridge): BridgeView {
  const { id, botId, platform, apiUrl, audience, identity, state, lastError } = bridge;
  return {
    id,
    botId,
    platform,
    apiUrl,
    audience,
    handle: identity.handle,
    workspace: identity.workspaceName || null,
    state,
    lastError,
    lastErrorAt: bridge.lastErrorAt?.toISOString() ?? null,
    createdAt: bridge.createdAt.toISOString(),
  };
}

export class NewLinkCode {
  @ResponseField(text(), { description: 'Shown once.', example: 'LINK-7KQ2-XM9D-4TBW' }) code!: string;
  @ResponseField(timestamp()) expiresAt!: Date;
}

export class AccountLinkView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(oneOf(PLATFORM_NAMES)) platform!: PlatformName;
  @ResponseField(text(), { description: "The account's id on its platform." }) accountId!: string;
  @ResponseField(text()) accountName!: string;
  @ResponseField(timestamp()) createdAt!: Date;
}

export function accountLinkView(link: AccountLink): AccountLinkView {
  const { id, platform, accountId, accountName, createdAt } = link;
  return { id, platform, accountId, accountName, createdAt };
}
