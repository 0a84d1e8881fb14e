import { Injectable } from '@nestjs/common';
import { Hooks } from '../../hooks/hooks.js';
import { prepared } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { BotTask } from './bot/bot-task.dto.js';
import { ExecutionTask } from './execution-task.entity.js';
import { TaskLifecycle } from './task-lifecycle.js';
import { isTerminalTask } from './task-status.js';

const BLANK_RECEIPTS = prepared(
  'blank-task-receipts',
  'UPDATE task_receipts SET answer = answer || $2::jsonb WHERE task_id = $1',
);

/** Keeps a deleted message's text from living on in a task. The conversation is locked. */
@Injectable()
export class TaskErasure {
  constructor(
    private readonly lifecycle: TaskLifecycle,
    hooks: Hooks,
  ) {
    hooks.on('messageDeleted', async (tx, { card }) => {
      if (card?.type === 'task') await this.eraseAnchored(tx, card.id);
    });
  }

  async eraseResultOf(tx: Tx, taskId: string, runId: string): Promise<void> {
    const task = await tx.manager.findOneByOrFail(ExecutionTask, { id: taskId });
    if (task.textRunId === runId) await tx.update(task, { publicText: '', textRunId: null });
    await this.finish(tx, task, { public_text: '', artifacts: [] });
  }

  /** Without its anchor a task has nowhere to be seen, so it closes. */
  private async eraseAnchored(tx: Tx, id: string): Promise<void> {
    const task = await tx.manager.findOneByOrFail(ExecutionTask, { id });
    if (!isTerminalTask(task.status))
      await this.lifecycle.review(tx, task, { decision: 'close', userId: null });
    await tx.update(task, { title: '', description: '', publicText: '', textRunId: null });
    await this.finish(tx, task, { title: '', description: '', public_text: '' });
  }

  private async finish(tx: Tx, task: ExecutionTask, blanks: Partial<BotTask>): Promise<void> {
    await tx.run(BLANK_RECEIPTS, [task.id, JSON.stringify(blanks)]);
    this.lifecycle.show(tx, task);
  }
}
