import { Tier, TIERS } from '../../../bots/registry/profile.js';

export type Rung = Exclude<Tier, 'auto'>;

/** The tiers that can be set, lowest first. */
export const RUNGS: Rung[] = TIERS.filter((tier) => tier !== 'auto');

export function rungOf(tier: Tier): Rung {
  return tier === 'auto' ? 'balanced' : tier;
}

export function isAbove(tier: Tier, other: Tier): boolean {
  return RUNGS.indexOf(rungOf(tier)) > RUNGS.indexOf(rungOf(other));
}

/** What serves a tier: its own setting, else the nearest one below it, else the nearest above. */
export function resolveTier<Setting extends { tier: Rung }>(
  settings: Setting[],
  tier: Tier,
): Setting | undefined {
  const rising = RUNGS.flatMap((rung) => settings.filter((setting) => setting.tier === rung));
  return rising.findLast((setting) => !isAbove(setting.tier, tier)) ?? rising[0];
}
