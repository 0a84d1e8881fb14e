import { LOCAL_EXECUTION, type LocalExecution } from '../../settings/local-execution.js';
import { Ok } from '../../../platform/http/dialect.js';
import { ResponseField } from '../../../platform/input/field.js';
import { list, microCents, object, oneOf, text, uuid } from '../../../platform/input/rules.js';
import { type Tier, TIERS } from '../profile.js';

class OwnerMachine {
  @ResponseField(uuid()) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(oneOf(LOCAL_EXECUTION)) effective_local_execution!: LocalExecution;
}

class BotSpend {
  @ResponseField(text(), { example: '2026-05' }) month!: string;
  @ResponseField(microCents()) spent_micro_cents!: number;
  @ResponseField(microCents(), { nullable: true, description: '`null` without a cap.' })
  max_spend_micro_cents!: number | null;
}

class BotProfile {
  @ResponseField(uuid()) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(text()) title!: string;
  @ResponseField(text(), { description: 'The standing rules, which only people write.' })
  description!: string;
  @ResponseField(oneOf(TIERS)) tier!: Tier;
  @ResponseField(text()) voice!: string;
  @ResponseField(uuid()) owner_user_id!: string;
  @ResponseField(object(BotSpend)) spend!: BotSpend;
  @ResponseField(list(object(OwnerMachine))) machines!: OwnerMachine[];
}

export class BotProfileAnswer extends Ok {
  @ResponseField(object(BotProfile)) profile!: BotProfile;
}
