import { Ok } from '../../../platform/http/dialect.js';
import { Field, ResponseField } from '../../../platform/input/field.js';
import { boolean, integer, list, matching, name, timestamp } from '../../../platform/input/rules.js';

export class WorkerName {
  @Field(matching(/^[\w.:-]{1,100}$/, 'must be 1 to 100 of A-Z a-z 0-9 . _ : -'), {
    description: 'Made up by each copy of the program when it starts.',
    example: 'laptop-4711',
  })
  worker_id!: string;
}

export class TakeLease extends WorkerName {
  @Field(integer(0, 10), {
    default: 0,
    description: "Seconds to hold the holder's request, so that the server notices when its process dies.",
  })
  wait!: number;
}

export class LeaseAnswer extends Ok {
  @ResponseField(boolean(), { description: '`false`: another copy is working, so stand by and ask again.' })
  is_holder!: boolean;
  @ResponseField(timestamp(), { description: "The server's time, to compare with an event's `created_at`." })
  checked_at!: Date;
}

export class FinishEvents {
  @Field(list(name(200), 500), { description: "Each event's own `cursor`.", example: [] }) cursors!: string[];
}
