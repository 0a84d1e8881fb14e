import { cutTo } from '../../../platform/text.js';
import { Step } from '../../steps/step.entity.js';
import { AskedCall, HostedAnswer } from '../hosted-answer.entity.js';

const LONGEST_TOOL_NAME = 128;

export interface PendingCall {
  call: AskedCall;
  step: Pick<Step, 'key' | 'title'>;
}

/** The first tool call without a result. Calls are made one at a time, in the order that the model gave. */
export function pendingCallOf({ rounds }: HostedAnswer): PendingCall | undefined {
  const calls = rounds.flatMap((round) => round.calls);
  const index = calls.findIndex(({ result }) => result === undefined);
  const call = calls[index];
  if (!call) return undefined;
  const name = call.tool?.name ?? call.request.function.name;
  return {
    call,
    step: { key: String(index + 1), title: cutTo(name, LONGEST_TOOL_NAME) || 'A tool without a name' },
  };
}
