import { LOCAL_EXECUTION } from '../../../bots/settings/local-execution.js';
import { Field, ResponseField } from '../../../platform/input/field.js';
import { isUuid, list, object, oneOf, refined, text } from '../../../platform/input/rules.js';
import { APPROVERS, BUILTIN, type Approver, type ToolPolicy } from '../tool.js';

/** Providers take at most 128 functions in one request. */
const MOST_TOOLS = 100;
const SERVER_ID = refined(
  { ...text(), normalise: (value) => value.toLowerCase() },
  'must be a UUID or builtin',
  (id) => id === BUILTIN || isUuid(id),
);

export class ToolChoice {
  @Field(SERVER_ID, { example: BUILTIN }) serverId!: string;
  @Field(text({ min: 1, max: 128 }), { example: 'attach_file' }) name!: string;
  @Field(oneOf(LOCAL_EXECUTION), { example: 'ask_every_time' }) policy!: ToolPolicy;
  @Field(oneOf(APPROVERS), {
    default: 'owner',
    description:
      'Who is asked. On an `admins` server, a call for anyone but an administrator asks the owner.',
  })
  approver!: Approver;
}

export class SetBotTools {
  @Field(list(object(ToolChoice), MOST_TOOLS)) tools!: ToolChoice[];
}

export class BotToolView {
  @ResponseField(text()) serverId!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(oneOf(LOCAL_EXECUTION), { description: "The owner's choice. A lower ceiling overrides it." })
  policy!: ToolPolicy;
  @ResponseField(oneOf(APPROVERS)) approver!: Approver;
}

export class BotToolsView {
  @ResponseField(list(object(BotToolView))) tools!: BotToolView[];
}
