import { IS_BLOCKED } from '../../../bots/registry/spend/spend.dto.js';
import { Field, ResponseField } from '../../../platform/input/field.js';
import {
  boolean,
  integer,
  list,
  matching,
  microCents,
  object,
  oneOf,
  text,
  timestamp,
  uuid,
} from '../../../platform/input/rules.js';
import { PageQuery } from '../../../platform/paging.js';
import { type Tier, TIERS } from '../../../platform/tiers.js';
import {
  isOfTrial,
  isOrganisationsOwn,
  ModelCall,
  type ModelOutcome,
  OUTCOMES,
} from '../meter/model-call.entity.js';
import { type Protocol, PROTOCOLS } from '../providers/provider.entity.js';
import { RUNGS } from '../tiers/tier.entity.js';

const COUNT = integer(0, Number.MAX_SAFE_INTEGER);

export class ModelCallQuery extends PageQuery {
  @Field(uuid(), { optional: true }) botId?: string;
  @Field(uuid(), { optional: true, description: "The calls with this person's keys." }) userId?: string;
  @Field(uuid(), { optional: true }) modelKeyId?: string;
}

export class ModelCallView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(timestamp()) createdAt!: Date;
  @ResponseField(uuid(), {
    nullable: true,
    description: "`null` for a person's key, and for a check of a tier.",
  })
  botId!: string | null;
  @ResponseField(uuid(), { nullable: true, description: 'The person whose key made it.' }) userId!:
    string | null;
  @ResponseField(uuid(), { nullable: true }) modelKeyId!: string | null;
  @ResponseField(uuid(), { nullable: true }) agentRunId!: string | null;
  @ResponseField(boolean(), { description: 'A trial of the bot made it.' }) isTrial!: boolean;
  @ResponseField(oneOf([...RUNGS, 'embedding']), {
    description: 'The tier whose setting served the call, or the embedding model.',
  })
  tier!: ModelCall['tier'];
  @ResponseField(text()) model!: string;
  @ResponseField(COUNT) inputTokens!: number;
  @ResponseField(COUNT, { description: 'Reasoning included.' }) outputTokens!: number;
  @ResponseField(microCents()) costMicroCents!: number;
  @ResponseField(boolean(), {
    description: 'The provider gave no usage, so this is the most that it can have cost.',
  })
  estimated!: boolean;
  @ResponseField(oneOf(OUTCOMES), {
    description: '`refused` is by the provider, and `lost` with a crashed node.',
  })
  outcome!: ModelOutcome;
  @ResponseField(COUNT) durationMs!: number;
}

export function modelCallView(call: ModelCall): ModelCallView {
  return {
    id: call.id,
    createdAt: call.createdAt,
    botId: call.modelKeyId || isOrganisationsOwn(call) ? null : call.botId,
    userId: call.modelKeyId ? call.ownerUserId : null,
    modelKeyId: call.modelKeyId ?? null,
    agentRunId: isOfTrial(call) ? null : call.agentRunId,
    isTrial: isOfTrial(call),
    tier: call.tier,
    model: call.model,
    inputTokens: call.inputTokens,
    outputTokens: call.outputTokens,
    costMicroCents: call.costMicroCents,
    estimated: call.estimated,
    outcome: call.outcome,
    durationMs: call.durationMs,
  };
}

export class UsageQuery {
  @Field(matching(/^[1-9]\d{3}-(0[1-9]|1[0-2])$/, 'must be a month such as 2026-05'), {
    optional: true,
    description: 'The current UTC month, unless given.',
  })
  month?: string;
}

export class MeteredUsage {
  @ResponseField(microCents()) meteredMicroCents!: number;
  @ResponseField(COUNT) calls!: number;
}

class DayUsage extends MeteredUsage {
  @ResponseField(text(), { example: '2026-05-24' }) date!: string;
}

class OwnerUsage extends MeteredUsage {
  @ResponseField(uuid()) userId!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(boolean(), { description: "The cap on this person's bots refuses calls." })
  isBlocked!: boolean;
}

class BotUsage extends MeteredUsage {
  @ResponseField(uuid()) botId!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(boolean()) isDeleted!: boolean;
  @ResponseField(microCents(), { description: 'What counts against its cap: its own reports too.' })
  spentMicroCents!: number;
  @ResponseField(microCents(), { nullable: true, description: 'The lower of its two caps.' })
  maxSpendMicroCents!: number | null;
  @ResponseField(boolean(), IS_BLOCKED) isBlocked!: boolean;
}

class KeyUsage extends MeteredUsage {
  @ResponseField(uuid()) modelKeyId!: string;
  @ResponseField(text(), { nullable: true, description: '`null` once its person is erased.' }) name!:
    string | null;
  @ResponseField(boolean()) isRevoked!: boolean;
}

export class PersonUsage extends MeteredUsage {
  @ResponseField(uuid()) userId!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(microCents(), { nullable: true }) maxSpendMicroCents!: number | null;
  @ResponseField(boolean(), { description: "The person's own cap refuses calls." }) isBlocked!: boolean;
  @ResponseField(list(object(KeyUsage)), { description: 'Highest spend first; only keys with calls.' })
  keys!: KeyUsage[];
}

class OfferedModel {
  @ResponseField(oneOf(PROTOCOLS)) protocol!: Protocol;
  @ResponseField(text(), {
    description:
      'What to send as `model`: the real name for your own tier, since clients go by it, or else a lower tier.',
  })
  model!: string;
  @ResponseField(integer()) contextTokens!: number;
  @ResponseField(integer()) maxOutputTokens!: number;
}

export class OwnUsageView extends PersonUsage {
  @ResponseField(text(), { example: '2026-05' }) month!: string;
  @ResponseField(oneOf(TIERS), { nullable: true }) modelTier!: Tier | null;
  @ResponseField(list(object(OfferedModel)), {
    description: 'Each of your tiers in each protocol that it speaks, the highest first.',
  })
  models!: OfferedModel[];
}

export class UsageView extends MeteredUsage {
  @ResponseField(text(), { example: '2026-05' }) month!: string;
  @ResponseField(microCents(), { nullable: true, description: 'Like all caps here, as it is now.' })
  maxSpendMicroCents!: number | null;
  @ResponseField(microCents(), { nullable: true }) maxSpendPerOwnerMicroCents!: number | null;
  @ResponseField(boolean(), { description: "The organisation's cap refuses calls." }) isBlocked!: boolean;
  @ResponseField(list(object(DayUsage)), { description: 'Oldest first; only days with calls.' })
  days!: DayUsage[];
  @ResponseField(list(object(BotUsage)), { description: 'Highest spend first.' }) bots!: BotUsage[];
  @ResponseField(list(object(OwnerUsage)), {
    description: 'Highest spend first, by who owned the bot at the time.',
  })
  owners!: OwnerUsage[];
  @ResponseField(list(object(PersonUsage)), {
    description: 'The calls with model keys. Highest spend first.',
  })
  people!: PersonUsage[];
}
