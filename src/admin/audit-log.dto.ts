import { AUDIT_ACTIONS } from '../audit/audit-actions.js';
import type { Changes } from '../platform/database/transaction.js';
import { Field, Shown } from '../platform/input/field.js';
import { object, text, timestamp, uuid } from '../platform/input/rules.js';
import { PageQuery } from '../platform/paging.js';

export class AuditQuery extends PageQuery {
  @Field(uuid(), { optional: true }) actorUserId?: string;
  @Field(uuid(), { optional: true }) targetId?: string;
  @Field(text({ max: 100 }), { optional: true, description: `One of ${AUDIT_ACTIONS.join(', ')}.` })
  action?: string;
  @Field(timestamp(), { optional: true }) since?: string;
}

export class AuditEntryView {
  @Shown(uuid()) id!: string;
  @Shown(timestamp()) createdAt!: Date;
  @Shown(uuid(), { nullable: true, description: '`null` for the command line, a bot or the server.' })
  actorUserId!: string | null;
  @Shown(text(), { example: 'bot.updated' }) action!: string;
  @Shown(text(), { example: 'bot' }) targetType!: string;
  @Shown(uuid()) targetId!: string;
  @Shown(object(), { example: { tier: { from: 'fast', to: 'smart' } } }) changes!: Changes;
}
