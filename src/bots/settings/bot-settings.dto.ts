import { Field, ResponseField } from '../../platform/input/field.js';
import { boolean, object, oneOf, Rule } from '../../platform/input/rules.js';
import { BotPolicy, STATUS_LOCALES, type StatusLocale } from './bot-policy.entity.js';
import { LOCAL_EXECUTION, type LocalExecution } from './local-execution.js';

const ALWAYS_TRUE: Rule = {
  ...boolean(),
  problem: (value) =>
    value === true ? undefined : 'must be true: only administrators change the network setting',
};

class NetworkSettings {
  @Field(ALWAYS_TRUE, { optional: true, description: 'Always `true`.' }) locked?: true;
}

class CapabilitySettings {
  @Field(oneOf(LOCAL_EXECUTION), { optional: true, description: 'The most that any machine may allow.' })
  localExecutionCeiling?: LocalExecution;
}

class AgentRunSettings {
  @Field(oneOf(STATUS_LOCALES), { optional: true, description: "The language of a run's `status_text`." })
  statusLocale?: StatusLocale;
}

export class UpdateBotSettings {
  @Field(object(NetworkSettings), { optional: true }) network?: NetworkSettings;
  @Field(object(CapabilitySettings), { optional: true, example: { localExecutionCeiling: 'ask_every_time' } })
  capabilities?: CapabilitySettings;
  @Field(object(AgentRunSettings), { optional: true }) agentRuns?: AgentRunSettings;
}

export class BotSettingsView {
  @ResponseField(object(NetworkSettings)) network!: NetworkSettings;
  @ResponseField(object(CapabilitySettings)) capabilities!: CapabilitySettings;
  @ResponseField(object(AgentRunSettings)) agentRuns!: AgentRunSettings;
}

export function botSettingsView({ localExecutionCeiling, statusLocale }: BotPolicy): BotSettingsView {
  return { network: { locked: true }, capabilities: { localExecutionCeiling }, agentRuns: { statusLocale } };
}
