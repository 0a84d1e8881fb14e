import { LOCAL_EXECUTION, type LocalExecution } from '../../bot-settings/local-execution.js';
import { Ok } from '../../platform/http/dialect.js';
import { Shown } from '../../platform/input/field.js';
import { list, microCents, object, oneOf, text, uuid } from '../../platform/input/rules.js';
import { type Tier, TIERS } from '../profile.js';

class OwnerMachine {
  @Shown(uuid()) id!: string;
  @Shown(text()) name!: string;
  @Shown(oneOf(LOCAL_EXECUTION)) effective_local_execution!: LocalExecution;
}

class BotSpend {
  @Shown(text(), { example: '2026-05' }) month!: string;
  @Shown(microCents()) spent_micro_cents!: number;
  @Shown(microCents(), { nullable: true, description: '`null` without a cap.' }) max_spend_micro_cents!:
    number | null;
}

class BotProfile {
  @Shown(uuid()) id!: string;
  @Shown(text()) name!: string;
  @Shown(text()) title!: string;
  @Shown(text(), { description: 'The standing rules, which only people write.' }) description!: string;
  @Shown(oneOf(TIERS)) tier!: Tier;
  @Shown(text()) voice!: string;
  @Shown(uuid()) owner_user_id!: string;
  @Shown(object(BotSpend)) spend!: BotSpend;
  @Shown(list(object(OwnerMachine))) machines!: OwnerMachine[];
}

export class BotProfileAnswer extends Ok {
  @Shown(object(BotProfile)) profile!: BotProfile;
}
