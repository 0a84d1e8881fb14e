import { Queryable } from '../../platform/database/statement.js';
import { BotPolicy } from './bot-policy.entity.js';

export async function policyOf({ manager }: Queryable, organisationId: string): Promise<BotPolicy> {
  const stored = await manager.findOneBy(BotPolicy, { organisationId });
  return stored ?? { organisationId, localExecutionCeiling: 'always_allow', statusLocale: 'ru' };
}
