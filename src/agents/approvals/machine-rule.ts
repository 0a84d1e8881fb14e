import { LocalExecution, underCeiling } from '../../bots/settings/local-execution.js';
import { Machine } from '../../bots/settings/machine.entity.js';
import { policyOf } from '../../bots/settings/policy.js';
import { Queryable } from '../../platform/database/statement.js';
import { Verdict } from './approval-lifecycle.js';

const VERDICTS: Record<LocalExecution, Verdict | undefined> = {
  always_allow: { status: 'approved', comment: 'This machine always allows it.' },
  ask_every_time: undefined,
  never_allow: { status: 'denied', comment: "This machine, or the organisation's ceiling, never allows it." },
};

/** The verdict that a machine's effective setting gives by itself, or nothing when a person must be asked. */
export async function verdictOf(
  db: Queryable,
  organisationId: string,
  machine: Machine,
  alwaysAsks: boolean = false,
): Promise<Verdict | undefined> {
  const { localExecutionCeiling } = await policyOf(db, organisationId);
  const setting = underCeiling(machine.localExecution, localExecutionCeiling);
  return VERDICTS[alwaysAsks ? underCeiling(setting, 'ask_every_time') : setting];
}
