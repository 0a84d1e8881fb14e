import { matching, Rule } from '../../platform/input/rules.js';

export const ERROR_CODE: Rule = {
  ...matching(/^[A-Za-z0-9_.:-]{0,64}$/, 'must be at most 64 of A-Z a-z 0-9 _ . : -'),
  normalise: (value) => value.trim(),
};

/** PartyFlow gives the times of runs and tasks in whole seconds. */
export function wireTime(time: Date): string {
  return `${time.toISOString().slice(0, 19)}Z`;
}
