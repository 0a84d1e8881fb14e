import type { Choice, LocalExecution } from '../api/types';

/** From the strictest to the most permissive. */
export const LOCAL_EXECUTION: Choice<LocalExecution>[] = [
  { value: 'never_allow', label: 'Never allow' },
  { value: 'ask_every_time', label: 'Ask every time' },
  { value: 'always_allow', label: 'Always allow' },
];

export function choicesUpTo(ceiling: LocalExecution): (Choice & { disabled: boolean })[] {
  const highest = LOCAL_EXECUTION.findIndex(({ value }) => value === ceiling);
  return LOCAL_EXECUTION.map((choice, rank) => ({ ...choice, disabled: rank > highest }));
}
