import { Shown } from '../../platform/input/field.js';
import { list, microCents, object, text } from '../../platform/input/rules.js';

class DaySpend {
  @Shown(text(), { example: '2026-05-24' }) date!: string;
  @Shown(microCents()) spentMicroCents!: number;
}

export class SpendView {
  @Shown(text(), { description: 'The current UTC month.', example: '2026-05' }) month!: string;
  @Shown(microCents()) spentMicroCents!: number;
  @Shown(microCents(), {
    nullable: true,
    description: "The lower of the owner's cap and the administrator's.",
  })
  maxSpendMicroCents!: number | null;
  @Shown(list(object(DaySpend))) days!: DaySpend[];
}
