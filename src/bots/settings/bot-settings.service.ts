import { Injectable } from '@nestjs/common';
import { auditChanges } from '../../people/audit/audit.js';
import { Person } from '../../people/identity/access/person.js';
import { Organisation } from '../../people/identity/organisation.entity.js';
import { Database } from '../../platform/database/database.js';
import { changesOf } from '../../platform/database/transaction.js';
import { requireSomeField } from '../../platform/input/input.pipe.js';
import { BotPolicy } from './bot-policy.entity.js';
import { BotSettingsView, botSettingsView, UpdateBotSettings } from './bot-settings.dto.js';
import { policyOf } from './policy.js';

@Injectable()
export class BotSettingsService {
  constructor(private readonly database: Database) {}

  async read({ organisationId }: Person): Promise<BotSettingsView> {
    return botSettingsView(await policyOf(this.database, organisationId));
  }

  update(admin: Person, patch: UpdateBotSettings): Promise<BotSettingsView> {
    requireSomeField(patch);
    const { organisationId } = admin;
    return this.database.transaction(async (tx) => {
      await tx.lock(Organisation, { id: organisationId });
      const before = await policyOf(tx, organisationId);
      const after: BotPolicy = { ...before, ...patch.capabilities, ...patch.agentRuns };
      await tx.manager.upsert(BotPolicy, after, ['organisationId']);
      await auditChanges(tx, admin, 'bot_settings.updated', organisationId, changesOf(before, after));
      return botSettingsView(after);
    });
  }
}
