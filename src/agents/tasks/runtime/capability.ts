import { forbidden } from '../../../platform/errors.js';
import { TaskAction, TaskStatus } from '../task-status.js';

export const CAPABILITY_KIND = 'fri_exec_';
export const CAPABILITY_SECONDS = 3600;

/** What the holder of a `fri_exec_` token may do in its bot's name. */
export interface Capability {
  taskId: string;
  allowedActions: TaskAction[];
}

export function requireAllowed(
  { allowedActions }: Capability,
  { action, status }: { action: TaskAction; status?: TaskStatus },
): void {
  const needed: TaskAction[] =
    action === 'update' && status === 'completed' ? [action, 'complete'] : [action];
  const missing = needed.find((one) => !allowedActions.includes(one));
  if (missing) throw forbidden(`The capability does not allow the action ${missing}.`);
}
