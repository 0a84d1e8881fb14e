import type { Choice, LocalExecution } from '../api/types';
import { t } from '../i18n/translate';

export const LOCAL_EXECUTION_NAMES: Record<LocalExecution, string> = {
  never_allow: t('Never allow'),
  ask_every_time: t('Ask every time'),
  always_allow: t('Always allow'),
};

/** From the strictest to the most permissive. */
export const LOCAL_EXECUTION: Choice<LocalExecution>[] = (
  ['never_allow', 'ask_every_time', 'always_allow'] as const
).map((value) => ({ value, label: LOCAL_EXECUTION_NAMES[value] }));

export function choicesUpTo(ceiling: LocalExecution): (Choice & { disabled: boolean })[] {
  const highest = LOCAL_EXECUTION.findIndex(({ value }) => value === ceiling);
  return LOCAL_EXECUTION.map((choice, rank) => ({ ...choice, disabled: rank > highest }));
}
