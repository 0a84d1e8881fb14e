import { MOST_TEXT, type Via, VIAS } from '../../../chat/messages/message.entity.js';
import { omit } from '../../../platform/collections.js';
import { Field, ResponseField } from '../../../platform/input/field.js';
import {
  boolean,
  integer,
  jsonText,
  list,
  name,
  object,
  oneOf,
  text,
  timestamp,
  trimmed,
  uuid,
} from '../../../platform/input/rules.js';
import { MOST_STEPS } from '../../steps/steps.service.js';
import { SeenCase } from './case-access.js';
import { CaseMessage, Expectation, RecordedResult, CASE_ROLES } from './case.entity.js';

const MOST_MESSAGES = 200;
const MOST_CHECKS = 50;
const TOOL_NAME = name(128);

export class CaseMessageShape implements CaseMessage {
  @Field(oneOf(CASE_ROLES), { description: '`assistant` is the bot.' }) role!: CaseMessage['role'];
  @Field(text({ min: 1 })) text!: string;
  @Field(name(200), { optional: true, description: 'Of whoever wrote it.' }) name?: string;
  @Field(timestamp(), { optional: true, description: 'Left out, it is sent as the trial begins.' })
  sentAt?: string;
  @Field(oneOf(VIAS), { optional: true, description: 'Marks outside text.' }) via?: Via;
}

export const CONVERSATION = list(object(CaseMessageShape), MOST_MESSAGES);

class RecordedResultShape implements RecordedResult {
  @Field(TOOL_NAME, { example: 'find_order', description: 'Its name on its server.' }) tool!: string;
  @Field(jsonText(MOST_TEXT), {
    optional: true,
    example: '{"number":17}',
    description: 'JSON, as text. Left out, the result serves any call of the tool.',
  })
  arguments?: string;
  @Field(text({ max: MOST_TEXT })) result!: string;
  @Field(boolean(), { default: false }) isError!: boolean;
}

const RESULTS = list(object(RecordedResultShape), MOST_STEPS);
const TEXTS = list(name(1000), MOST_CHECKS);
const TOOLS = list(TOOL_NAME, MOST_CHECKS);

class ExpectationShape implements Expectation {
  @Field(TEXTS, {
    default: [],
    example: ['30 days'],
    description: 'Letter case and the amount of space do not matter.',
  })
  contains!: string[];
  @Field(TEXTS, { default: [] }) omits!: string[];
  @Field(TOOLS, { default: [], description: 'The tools that must be called, by name.' }) calls!: string[];
  @Field(TOOLS, { default: [] }) neverCalls!: string[];
  @Field(trimmed({ max: 1000 }), {
    default: null,
    nullable: true,
    description: "A sentence that must be true of the answer, for the bot's model to judge.",
  })
  judge!: string | null;
}

class CaseInput {
  @Field(name(100), { optional: true, description: 'Without one, its request names it.' })
  name?: string;
  @Field(CONVERSATION, {
    optional: true,
    example: [{ role: 'user', text: 'How long may I take to return it?' }],
  })
  conversation?: CaseMessageShape[];
  @Field(RESULTS, { optional: true, description: 'They stand in for the tools in a trial.' })
  toolResults?: RecordedResultShape[];
}

export class CreateCase extends CaseInput {
  @Field(uuid(), { optional: true, description: 'In the place of `conversation` and `toolResults`.' })
  runId?: string;
  @Field(object(ExpectationShape)) expect!: ExpectationShape;
}

export class OwnCaseShape {
  @Field(name(100)) name!: string;
  @Field(CONVERSATION) conversation!: CaseMessageShape[];
  @Field(RESULTS, { default: [] }) toolResults!: RecordedResultShape[];
  @Field(object(ExpectationShape)) expect!: ExpectationShape;
}

export class UpdateCase extends CaseInput {
  @Field(object(ExpectationShape), { optional: true, description: 'Replaces the whole of it.' })
  expect?: ExpectationShape;
}

export class CaseView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(uuid(), { nullable: true, description: '`null` for a written case.' }) runId!: string | null;
  @ResponseField(CONVERSATION) conversation!: CaseMessageShape[];
  @ResponseField(RESULTS) toolResults!: RecordedResultShape[];
  @ResponseField(integer(), {
    description: 'How many results were fetched for someone else. Your trials do without them.',
  })
  hiddenToolResults!: number;
  @ResponseField(object(ExpectationShape)) expect!: ExpectationShape;
  @ResponseField(timestamp()) createdAt!: Date;
}

export function caseView({ mayReadResults, ...kept }: SeenCase): CaseView {
  const { id, runId, conversation, toolResults, expect, createdAt } = kept;
  return {
    id,
    name: kept.name,
    runId,
    conversation: conversation.map((message) => omit(message, 'messageId')),
    toolResults: mayReadResults ? toolResults : [],
    hiddenToolResults: mayReadResults ? 0 : toolResults.length,
    expect,
    createdAt,
  };
}
