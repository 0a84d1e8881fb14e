import { Field, ResponseField } from '../../platform/input/field.js';
import { integer } from '../../platform/input/rules.js';

const DAYS = integer(1, 36_500);
const DESCRIPTION = 'Messages older than this many days are erased. `null` keeps them for good.';

export class UpdateRetention {
  @Field(DAYS, { nullable: true, example: 365, description: DESCRIPTION }) messageDays!: number | null;
}

export class RetentionView {
  @ResponseField(DAYS, { nullable: true, description: DESCRIPTION }) messageDays!: number | null;
}
