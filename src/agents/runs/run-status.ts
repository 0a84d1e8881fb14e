import { StatusLocale } from '../../bots/settings/bot-policy.entity.js';
import { TaskStatus } from '../tasks/task-status.js';
import { RUN_STATUS_TEXTS } from './run-status-texts.js';

interface Stage {
  text: Record<StatusLocale, string>;
  /** Makes the status terminal, and says what a linked task becomes. */
  endsTaskAs?: TaskStatus;
}

export type RunStatus = keyof typeof RUN_STATUS_TEXTS;

export const RUN_STATUSES = Object.keys(RUN_STATUS_TEXTS) as RunStatus[];

const ENDS_TASK_AS: Partial<Record<RunStatus, TaskStatus>> = {
  completed: 'completed',
  failed: 'blocked',
  cancelled: 'cancelled',
  expired: 'blocked',
};

/** A working run may take any status next; a terminal one takes none. */
export function stageOf(status: RunStatus): Stage {
  return { text: RUN_STATUS_TEXTS[status], endsTaskAs: ENDS_TASK_AS[status] };
}

export function isTerminal(status: RunStatus): boolean {
  return stageOf(status).endsTaskAs !== undefined;
}
