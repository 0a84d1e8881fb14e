import { Injectable } from '@nestjs/common';
import { underCeiling } from '../../settings/local-execution.js';
import { Machine } from '../../settings/machine.entity.js';
import { policyOf } from '../../settings/policy.js';
import { Database } from '../../../platform/database/database.js';
import { Bot } from '../bot.entity.js';
import { SpendService } from '../spend/spend.service.js';
import { BotProfileAnswer } from './standing-rules.dto.js';

/** Everything that people have set for a bot's runtime to obey. */
@Injectable()
export class StandingRulesService {
  constructor(
    private readonly database: Database,
    private readonly spend: SpendService,
  ) {}

  async read(id: string): Promise<BotProfileAnswer> {
    const { manager } = this.database;
    const bot = await manager.findOneByOrFail(Bot, { id });
    const { localExecutionCeiling } = await policyOf(this.database, bot.organisationId);
    const machines = await manager.find(Machine, {
      where: { userId: bot.ownerUserId },
      order: { id: 'ASC' },
    });
    const { month, spentMicroCents, maxSpendMicroCents } = await this.spend.of(this.database, bot);
    const profile = {
      id,
      name: bot.name,
      title: bot.title ?? '',
      description: bot.description,
      tier: bot.tier,
      voice: bot.voice ?? '',
      owner_user_id: bot.ownerUserId,
      spend: { month, spent_micro_cents: spentMicroCents, max_spend_micro_cents: maxSpendMicroCents },
      machines: machines.map((machine) => ({
        id: machine.id,
        name: machine.name,
        effective_local_execution: underCeiling(machine.localExecution, localExecutionCeiling),
      })),
    };
    return { ok: true, profile };
  }
}
