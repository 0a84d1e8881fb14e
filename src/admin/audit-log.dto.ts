import { AUDIT_ACTIONS } from '../people/audit/audit-actions.js';
import { AuditEntry } from '../people/audit/audit-entry.entity.js';
import { loadTargetNames } from '../people/audit/target-names.js';
import { Queryable } from '../platform/database/statement.js';
import type { Changes } from '../platform/database/transaction.js';
import { Field, ResponseField } from '../platform/input/field.js';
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
  @ResponseField(uuid()) id!: string;
  @ResponseField(timestamp()) createdAt!: Date;
  @ResponseField(uuid(), { nullable: true, description: '`null` for the command line, a bot or the server.' })
  actorUserId!: string | null;
  @ResponseField(text(), { example: 'bot.updated' }) action!: string;
  @ResponseField(text(), { example: 'bot' }) targetType!: string;
  @ResponseField(uuid()) targetId!: string;
  @ResponseField(text(), {
    nullable: true,
    description: "The target's last recorded name; for an approval, its bot's.",
  })
  targetName!: string | null;
  @ResponseField(object(), { example: { tier: { from: 'fast', to: 'smart' } } }) changes!: Changes;
}

export async function entryViews(db: Queryable, entries: AuditEntry[]): Promise<AuditEntryView[]> {
  const nameOf = await loadTargetNames(db, entries);
  return entries.map(({ id, createdAt, actorUserId, action, targetType, targetId, changes }) => ({
    id,
    createdAt,
    actorUserId,
    action,
    targetType,
    targetId,
    targetName: nameOf(targetId),
    changes,
  }));
}
