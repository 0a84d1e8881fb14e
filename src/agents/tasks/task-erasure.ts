import { Injectable } from '@nestjs/common';
import { Hooks } from '../../hooks/hooks.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Tx } from '../../platform/database/transaction.js';
import { ExecutionTask } from './execution-task.entity.js';
import { TaskLifecycle } from './task-lifecycle.js';
import { TaskRevision } from './task-revision.entity.js';
import { isTerminalTask } from './task-status.js';

/** Keeps a deleted message's text from living on in a task. The conversation is locked. */
@Injectable()
export class TaskErasure {
  constructor(
    private readonly lifecycle: TaskLifecycle,
    hooks: Hooks,
  ) {
    hooks.on('messageDeleted', 'tasks', async (tx, { card }) => {
      if (card?.type === 'task') await this.eraseAnchored(tx, card.id);
    });
    hooks.on('personErased', 'tasks', (tx, { userId, organisationId }) =>
      tx.manager.update(ExecutionTask, { organisationId, reviewedByUserId: userId }, { reviewComment: null }),
    );
  }

  async eraseResultOf(tx: Tx, taskId: string, runId: string): Promise<void> {
    const task = await readRow(tx, ExecutionTask, taskId);
    if (task.textRunId === runId) await tx.update(task, { publicText: '', textRunId: null });
    await this.finish(tx, task, { publicText: '' });
  }

  /** A task whose own message is deleted has nowhere to be seen, so it is closed. */
  private async eraseAnchored(tx: Tx, id: string): Promise<void> {
    const task = await readRow(tx, ExecutionTask, id);
    if (!isTerminalTask(task.status))
      await this.lifecycle.review(tx, task, { decision: 'close', userId: null });
    await tx.update(task, {
      title: '',
      description: '',
      publicText: '',
      textRunId: null,
      reviewComment: null,
    });
    await this.finish(tx, task, { title: '', description: '', publicText: '' });
  }

  private async finish(tx: Tx, task: ExecutionTask, blanks: Partial<TaskRevision>): Promise<void> {
    await tx.manager.update(TaskRevision, { taskId: task.id }, blanks);
    this.lifecycle.show(tx, task);
  }
}
