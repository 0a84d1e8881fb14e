import { Field, ResponseField } from '../../platform/input/field.js';
import { name, oneOf, text, uuid } from '../../platform/input/rules.js';
import { LOCAL_EXECUTION, type LocalExecution, underCeiling } from './local-execution.js';
import { GovernedMachine } from './machines.service.js';

export class CreateMachine {
  @Field(name(100), { example: 'Work laptop' }) name!: string;
  @Field(oneOf(LOCAL_EXECUTION), {
    optional: true,
    description: '`ask_every_time`, or the ceiling if that is lower.',
  })
  localExecution?: LocalExecution;
}

export class UpdateMachine {
  @Field(name(100), { optional: true }) name?: string;
  @Field(oneOf(LOCAL_EXECUTION), { optional: true, example: 'never_allow' }) localExecution?: LocalExecution;
}

export class MachineView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(oneOf(LOCAL_EXECUTION)) localExecution!: LocalExecution;
  @ResponseField(oneOf(LOCAL_EXECUTION), { description: 'The lower of `localExecution` and the ceiling.' })
  effectiveLocalExecution!: LocalExecution;
}

export function machineView({
  machine: { id, name, localExecution },
  ceiling,
}: GovernedMachine): MachineView {
  return { id, name, localExecution, effectiveLocalExecution: underCeiling(localExecution, ceiling) };
}
