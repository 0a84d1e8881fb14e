import { Archive, Check, ListChecks, Undo2 } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { refresh } from '../api/query-client';
import type { Task } from '../api/types';
import { Attachments } from '../chat/attachments';
import { Markdown } from '../chat/markdown';
import { humanise } from '../lib/format';
import { useAction } from '../lib/use-action';
import { Badge, StatusBadge } from '../ui/badge';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { TextArea } from '../ui/fields';
import { optionalTextOf } from '../ui/form';
import { Menu } from '../ui/menu';
import { Verdict, WorkCard } from './work-card';

type Decision = 'accept' | 'reject' | 'close';

const DIALOGS = {
  reject: {
    title: 'Reject this result',
    description: 'The bot is told, and can try again.',
    submitLabel: 'Reject',
    label: 'What should change?',
  },
  close: {
    title: 'Close this task',
    description: 'The bot can no longer work on it.',
    submitLabel: 'Close task',
    label: 'Reason',
  },
};

/** `place` says where the task lives, when it is shown elsewhere. */
export function TaskCard({ task, place }: { task: Task; place?: ReactNode }): ReactNode {
  // The sequence is the one on screen when the dialog opened, so a newer result is never judged unseen.
  const [asking, setAsking] = useState<{ decision: keyof typeof DIALOGS; sequence: number } | null>(null);
  const review = (decision: Decision, sequence: number, comment?: string): Promise<unknown> =>
    api.post(`/tasks/${task.id}/review`, { decision, sequence, comment }).finally(() => refresh('/tasks'));
  const accept = useAction(() => review('accept', task.sequence));
  const ask = (decision: keyof typeof DIALOGS): void => setAsking({ decision, sequence: task.sequence });
  const awaitsReview = task.status === 'completed';
  const reviewerId = ['accepted', 'rejected', 'closed'].includes(task.status) && task.reviewedByUserId;

  return (
    <WorkCard
      icon={ListChecks}
      kind="Task"
      botName={task.botName}
      title={task.title}
      status={
        <>
          {awaitsReview ? <Badge tone="warning">Needs review</Badge> : <StatusBadge status={task.status} />}
          <Menu
            trigger="Task options"
            entries={[!task.closedAt && { label: 'Close task', icon: Archive, onSelect: () => ask('close') }]}
          />
        </>
      }
      footer={
        <>
          {awaitsReview && (
            <Fragment key={task.sequence}>
              <Button tone="primary" icon={Check} isBusy={accept.isPending} onClick={() => accept.mutate()}>
                Accept
              </Button>
              <Button icon={Undo2} onClick={() => ask('reject')}>
                Reject
              </Button>
            </Fragment>
          )}
          {reviewerId && (
            <Verdict verb={humanise(task.status)} userId={reviewerId} comment={task.reviewComment} />
          )}
          {place}
        </>
      }
    >
      {task.description && (
        <div className="muted">
          <Markdown text={task.description} />
        </div>
      )}
      {task.publicText && <Markdown text={task.publicText} />}
      {task.errorCode && (
        <p className="danger-text">
          Error: <code>{task.errorCode}</code>
        </p>
      )}
      <Attachments files={task.artifacts} />
      {asking && (
        <FormDialog
          {...DIALOGS[asking.decision]}
          isDestructive
          onSubmit={(fields) =>
            review(asking.decision, asking.sequence, optionalTextOf(fields, 'comment') ?? undefined)
          }
          onClose={() => setAsking(null)}
        >
          <TextArea label={DIALOGS[asking.decision].label} name="comment" hint="Optional." />
        </FormDialog>
      )}
    </WorkCard>
  );
}
