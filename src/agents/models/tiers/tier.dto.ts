import { type Tier, TIERS } from '../../../bots/registry/profile.js';
import { HIGHEST_PRICE } from '../../../platform/config/model-settings.js';
import { Field, ResponseField } from '../../../platform/input/field.js';
import { boolean, integer, name, oneOf, text, uuid } from '../../../platform/input/rules.js';
import { type Rung, RUNGS } from './ladder.js';
import { ModelTier, TIER_DEFAULTS } from './tier.entity.js';

const PRICE = integer(0, HIGHEST_PRICE);
const PRICE_UNIT = 'Micro-cents for a million tokens: $3 is 300,000,000.';

export class SetModelTier {
  @Field(uuid()) providerId!: string;
  @Field(name(200), { example: 'gpt-4o' }) model!: string;
  @Field(PRICE, { description: PRICE_UNIT, example: 250_000_000 }) inputPrice!: number;
  @Field(PRICE, { example: 1_000_000_000 }) outputPrice!: number;
  @Field(PRICE, { optional: true, description: '`inputPrice` unless given.' }) cachedInputPrice?: number;
  @Field(integer(1, 1_000_000), { default: TIER_DEFAULTS.maxOutputTokens }) maxOutputTokens!: number;
  @Field(integer(1, 100_000_000), { default: TIER_DEFAULTS.contextTokens }) contextTokens!: number;
  @Field(boolean(), { default: TIER_DEFAULTS.readsImages }) readsImages!: boolean;
}

export class ModelTierView {
  @ResponseField(oneOf(TIERS)) tier!: Tier;
  @ResponseField(oneOf(RUNGS), {
    description: 'The tier whose setting serves this one: itself, if it is set.',
  })
  resolvesTo!: Rung;
  @ResponseField(uuid()) providerId!: string;
  @ResponseField(text()) model!: string;
  @ResponseField(PRICE, { description: PRICE_UNIT }) inputPrice!: number;
  @ResponseField(PRICE) outputPrice!: number;
  @ResponseField(PRICE) cachedInputPrice!: number;
  @ResponseField(integer(1)) maxOutputTokens!: number;
  @ResponseField(integer(1)) contextTokens!: number;
  @ResponseField(boolean()) readsImages!: boolean;
}

export function tierView(tier: Tier, setting: ModelTier): ModelTierView {
  return {
    tier,
    resolvesTo: setting.tier,
    providerId: setting.providerId,
    model: setting.model,
    inputPrice: setting.inputPrice,
    outputPrice: setting.outputPrice,
    cachedInputPrice: setting.cachedInputPrice,
    maxOutputTokens: setting.maxOutputTokens,
    contextTokens: setting.contextTokens,
    readsImages: setting.readsImages,
  };
}
