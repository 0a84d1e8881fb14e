/** From strictest to loosest. */
export const LOCAL_EXECUTION = ['never_allow', 'ask_every_time', 'always_allow'] as const;

export type LocalExecution = (typeof LOCAL_EXECUTION)[number];

export function underCeiling(setting: LocalExecution, ceiling: LocalExecution): LocalExecution {
  return LOCAL_EXECUTION.indexOf(setting) > LOCAL_EXECUTION.indexOf(ceiling) ? ceiling : setting;
}
