import { MOST_TEXT } from '../../messages/own-message.js';
import { Field, ResponseField } from '../../../platform/input/field.js';
import { list, matching, object, Rule, text, trimmed, uuid } from '../../../platform/input/rules.js';

const MOST_COMMANDS = 100;

export const COMMAND_NAME: Rule = matching(/^[a-z0-9_-]{1,32}$/, 'must be 1 to 32 of a-z 0-9 _ -');

const TYPED_NAME: Rule = {
  ...text({ min: 1, max: 32 }),
  normalise: (value) => value.trim().replace(/^\//, '').toLowerCase(),
};

export class CommandDefinition {
  @Field(COMMAND_NAME, { example: 'deploy' }) name!: string;
  @Field(trimmed({ max: 200 }), { example: 'Deploy a service' }) description!: string;
  @Field(trimmed({ max: 200 }), { default: null, nullable: true, example: '<service>' }) usage!:
    string | null;
}

export class CommandList {
  @Field(list(object(CommandDefinition), MOST_COMMANDS)) commands!: CommandDefinition[];
}

export class OfferedCommand extends CommandDefinition {
  @ResponseField(uuid()) botId!: string;
  @ResponseField(text()) botName!: string;
}

export class RunCommand {
  @Field(TYPED_NAME, { description: 'With or without its slash.', example: 'deploy' }) command!: string;
  @Field(text({ max: MOST_TEXT }), { default: '' }) text!: string;
  @Field(uuid(), {
    optional: true,
    nullable: true,
    description: 'Needed when two bots here have the command.',
  })
  botId?: string | null;
  @Field(uuid(), { optional: true, nullable: true, description: "The answer goes to this message's thread." })
  parentMessageId?: string | null;
}
