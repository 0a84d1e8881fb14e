import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, ApiError } from '../api/client';
import { useUserName } from '../api/directory';
import { refresh } from '../api/query-client';
import type { Task } from '../api/types';
import { humanise } from '../lib/format';
import { FormDialog } from '../ui/dialog';
import { TextArea } from '../ui/fields';
import { optionalTextOf } from '../ui/form';
import { TaskResult } from './task-result';

interface ReviewDialogProps {
  /** The task as it was on screen when the dialog opened. */
  opened: Task;
  onClose: () => void;
}

/** Judges the task as it is shown, so that a newer result is never judged unseen. */
export async function review(
  { id, sequence }: Task,
  decision: 'accept' | 'reject' | 'close',
  comment?: string | null,
): Promise<void> {
  try {
    await api.post(`/tasks/${id}/review`, { decision, sequence, comment });
  } catch (error) {
    if (!(error instanceof ApiError && error.code === 'conflict')) throw error;
    throw new Error('The task changed just before your decision arrived. Look at it again, then decide.', {
      cause: error,
    });
  } finally {
    await refresh('/tasks');
  }
}

/** The task as it is now, and in words what has become of it. */
function useLatest(opened: Task): [Task, string] {
  const nameOf = useUserName();
  // Under the list's key, which the stream refreshes.
  const { data: task = opened } = useQuery({
    queryKey: ['/tasks', 'one', opened.id],
    queryFn: () => api.get<Task>(`/tasks/${opened.id}`),
    gcTime: 0,
  });
  const news = isVerdict(task)
    ? `${nameOf(task.reviewedByUserId)} ${task.status} this task in the meantime.`
    : `This task has moved on in the meantime, and is now ${humanise(task.status).toLowerCase()}.`;
  return [task, news];
}

/** Whether the task's status is a person's doing. */
export function isVerdict({ status, reviewedByUserId }: Task): boolean {
  return reviewedByUserId !== null && ['accepted', 'rejected', 'closed'].includes(status);
}

export function RejectDialog({ opened, onClose }: ReviewDialogProps): ReactNode {
  const [task, news] = useLatest(opened);
  const awaitsReview = task.status === 'completed';
  const hasNewResult = awaitsReview && task.sequence !== opened.sequence;
  return (
    <FormDialog
      title="Reject this result"
      description={
        task.isBotPresent
          ? 'The bot is told, and can try again.'
          : 'The bot is switched off or gone from this conversation, so it is not told and will not try again.'
      }
      submitLabel={hasNewResult ? 'Reject the new result' : 'Reject'}
      isDestructive
      draftKey={`reject.${task.id}`}
      obstacle={!awaitsReview && news}
      onSubmit={(fields) => review(task, 'reject', optionalTextOf(fields, 'comment'))}
      onClose={onClose}
    >
      <TextArea label="What should change?" name="comment" hint="Optional." />
      {hasNewResult && (
        <>
          <p className="note warning" role="alert">
            The bot has changed the task in the meantime. This is its result now.
          </p>
          <TaskResult task={task} />
        </>
      )}
    </FormDialog>
  );
}

export function CloseDialog({ opened, onClose }: ReviewDialogProps): ReactNode {
  const [task, news] = useLatest(opened);
  return (
    <FormDialog
      title="Close this task"
      description="The bot can no longer work on it."
      submitLabel="Close task"
      isDestructive
      draftKey={`close.${task.id}`}
      obstacle={task.closedAt && news}
      onSubmit={(fields) => review(task, 'close', optionalTextOf(fields, 'comment'))}
      onClose={onClose}
    >
      <TextArea label="Reason" name="comment" hint="Optional." />
      {task.status === 'completed' && opened.status !== 'completed' && (
        <p className="note warning" role="alert">
          The bot has finished the task in the meantime, and its result waits for review.
        </p>
      )}
    </FormDialog>
  );
}
