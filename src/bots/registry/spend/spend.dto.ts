import { ResponseField } from '../../../platform/input/field.js';
import { list, microCents, object, text } from '../../../platform/input/rules.js';

class DaySpend {
  @ResponseField(text(), { example: '2026-05-24' }) date!: string;
  @ResponseField(microCents()) spentMicroCents!: number;
}

export class SpendView {
  @ResponseField(text(), { description: 'The current UTC month.', example: '2026-05' }) month!: string;
  @ResponseField(microCents(), { description: 'What was metered, plus what the bot reported.' })
  spentMicroCents!: number;
  @ResponseField(microCents(), { description: 'What its model calls through Botyard cost.' })
  meteredMicroCents!: number;
  @ResponseField(microCents(), {
    nullable: true,
    description: "The lower of the owner's cap and the administrator's.",
  })
  maxSpendMicroCents!: number | null;
  @ResponseField(list(object(DaySpend))) days!: DaySpend[];
}
