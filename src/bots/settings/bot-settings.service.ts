import { Injectable } from '@nestjs/common';
import { auditChanges } from '../../people/audit/audit.js';
import { Person } from '../../people/identity/access/person.js';
import { lockAsAdministrator } from '../../people/identity/users/lock-person.js';
import { changesOf, Tx } from '../../platform/database/transaction.js';
import { BotPolicy } from './bot-policy.entity.js';
import { policyOf } from './policy.js';

export type PolicyChange = Partial<Omit<BotPolicy, 'organisationId'>>;

@Injectable()
export class BotSettingsService {
  async update(tx: Tx, admin: Person, change: PolicyChange): Promise<BotPolicy> {
    await lockAsAdministrator(tx, admin);
    const before = await policyOf(tx, admin.organisationId);
    const after: BotPolicy = { ...before, ...change };
    await tx.manager.upsert(BotPolicy, after, ['organisationId']);
    await auditChanges(tx, admin, 'bot_settings.updated', admin.organisationId, changesOf(before, after));
    return after;
  }
}
