/** The rules for a task and its runs, written without the server's code. */
export interface Model {
  runs: { status: string; sequence: number; public_text: string; error_code: string }[];
  task: { status: string; sequence: number; public_text: string; error_code: string };
}

export type Operation =
  | { kind: 'report'; run: number; status: string; sequence: number; public_text: string; error_code: string }
  | { kind: 'cancelRun' | 'stopRun'; run: number }
  | { kind: 'startRun' | 'cancelTask' }
  | { kind: 'act'; action: string; status: string; sequence: number }
  | { kind: 'review'; decision: string; sequence: number };

const TASK_AFTER_RUN: Record<string, string> = {
  completed: 'completed',
  failed: 'blocked',
  cancelled: 'cancelled',
};
const TASK_AFTER: Record<string, string> = {
  complete: 'completed',
  fail: 'blocked',
  cancel: 'cancelled',
  accept: 'accepted',
  reject: 'rejected',
  close: 'closed',
};

export const hasRunEnded = ({ status }: { status: string }) => status in TASK_AFTER_RUN;
export const hasTaskEnded = ({ status }: { status: string }) =>
  ['accepted', 'cancelled', 'closed'].includes(status);

const newRun = () => ({ status: 'accepted', sequence: 1, public_text: '', error_code: '' });

export const firstModel = (): Model => ({
  runs: [newRun()],
  task: { status: 'open', sequence: 1, public_text: '', error_code: '' },
});

function moveTask({ task }: Model, status: string, more: object = {}) {
  if (hasTaskEnded(task)) return 409;
  const error_code = status === task.status ? task.error_code : '';
  Object.assign(task, { status, error_code, sequence: task.sequence + 1 }, more);
  return 200;
}

function moveRun(model: Model, index: number, next: Model['runs'][0]) {
  if (hasRunEnded(model.runs[index]) || next.sequence <= model.runs[index].sequence) return 409;
  model.runs[index] = next;
  const { status, error_code, public_text } = next;
  if (hasRunEnded(next))
    moveTask(model, TASK_AFTER_RUN[status], { error_code, ...(status === 'completed' && { public_text }) });
  return 200;
}

/** Changes the model, and gives the HTTP status that the server owes. */
export function apply(model: Model, operation: Operation): number {
  const { runs, task } = model;
  switch (operation.kind) {
    case 'report': {
      const { run, status, sequence, public_text, error_code } = operation;
      const next = { status, sequence, public_text: public_text.trim(), error_code };
      return JSON.stringify(next) === JSON.stringify(runs[run]) ? 200 : moveRun(model, run, next);
    }
    case 'cancelRun':
    case 'stopRun': {
      const { status, sequence } = runs[operation.run];
      if (status === 'cancelled') return 200;
      return moveRun(model, operation.run, { ...newRun(), status: 'cancelled', sequence: sequence + 1 });
    }
    case 'startRun':
      if (hasTaskEnded(task) || !runs.every(hasRunEnded)) return 409;
      runs.push(newRun());
      return 200;
    case 'cancelTask':
      return moveTask(model, 'cancelled');
    case 'act':
      if (operation.sequence !== task.sequence) return 409;
      return moveTask(model, TASK_AFTER[operation.action] ?? operation.status);
    case 'review':
      if (operation.sequence !== task.sequence) return 409;
      if (operation.decision !== 'close' && task.status !== 'completed') return 409;
      return moveTask(model, TASK_AFTER[operation.decision], { error_code: task.error_code });
  }
}
