import { Derived, Field, ResponseField } from '../../../platform/input/field.js';
import { microCents, text } from '../../../platform/input/rules.js';

const WHOLE = {
  nullable: true,
  description: "The cap on a month's metered spend of the whole organisation.",
};
const PER_OWNER = {
  nullable: true,
  description: "The cap on a month's metered spend of each person's bots.",
};

export class UpdateBudget {
  @Field(microCents(), { ...WHOLE, optional: true, example: 10_000_000_000 }) maxSpendMicroCents?:
    number | null;
  @Field(microCents(), { ...PER_OWNER, optional: true }) maxSpendPerOwnerMicroCents?: number | null;

  @Derived() month?: never;
  @Derived() spentMicroCents?: never;
}

export class BudgetView {
  @ResponseField(microCents(), WHOLE) maxSpendMicroCents!: number | null;
  @ResponseField(microCents(), PER_OWNER) maxSpendPerOwnerMicroCents!: number | null;
  @ResponseField(text(), { description: 'The current UTC month.', example: '2026-05' }) month!: string;
  @ResponseField(microCents(), { description: 'Metered spend only.' }) spentMicroCents!: number;
}
