import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { Bot } from '../bots/registry/bot.entity.js';
import { Organisation } from '../people/identity/organisation.entity.js';
import { Row } from '../platform/database/row.js';
import type { Identity, PlatformName } from './platform.js';

export const BRIDGE_AUDIENCES = ['linked', 'everyone'] as const;
export const BRIDGE_STATES = ['connecting', 'connected', 'retrying', 'paused'] as const;

export type BridgeAudience = (typeof BRIDGE_AUDIENCES)[number];
export type BridgeState = (typeof BRIDGE_STATES)[number];

/** One bot's account in Slack or Telegram. */
@Entity('bridges')
@Index(['organisationId', 'id'])
export class Bridge extends Row {
  @ForeignKey(() => Organisation) @Column('uuid') organisationId!: string;
  @ForeignKey(() => Bot) @Column('uuid') botId!: string;
  @Column('text') platform!: PlatformName;
  /** Sealed by `ServiceSecrets`, as `appToken` is. */
  @Column('text') token!: string;
  @Column('text', { nullable: true }) appToken!: string | null;
  @Column('text') apiUrl!: string;
  @Column('text') audience!: BridgeAudience;
  @Column('jsonb') identity!: Identity;
  /**
   * Where an account's id means one person: the platform, its address and the workspace. A link holds in one realm,
   * so a server that only imitates the platform cannot speak for anyone who linked elsewhere.
   */
  @Column('text') realm!: string;
  @Column('text') state!: BridgeState;
  @Column('text', { nullable: true }) lastError!: string | null;
  @Column('timestamptz', { nullable: true }) lastErrorAt!: Date | null;
}
