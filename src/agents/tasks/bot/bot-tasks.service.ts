import { Injectable } from '@nestjs/common';
import { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { botSpeaker } from '../../../chat/conversations/speaker.js';
import { Database } from '../../../platform/database/database.js';
import { invalid } from '../../../platform/errors.js';
import { ExecutionTask } from '../execution-task.entity.js';
import { TaskChange, TaskLifecycle } from '../task-lifecycle.js';
import { findTask, lockTask, requireLive, requireSequence } from '../task-lookup.js';
import { TaskReceipt } from '../task-receipt.entity.js';
import { STATUS_AFTER, UPDATE_STATUSES } from '../task-status.js';
import { Repeats } from '../wire.js';
import { ActOnTask, TaskAnswer, taskAnswer } from './bot-task.dto.js';
import { fingerprintOf, requireSameRequest } from './fingerprint.js';

/** What the request leaves out stays as it is. */
function changeFor(task: ExecutionTask, input: ActOnTask): TaskChange {
  const { action, title, description, public_text: publicText = task.publicText } = input;
  const status = action === 'update' ? input.status : STATUS_AFTER[action];
  const staysPut = !status || status === task.status;
  return {
    status,
    title,
    description,
    publicText,
    textRunId: publicText === task.publicText ? task.textRunId : null,
    errorCode: input.error_code ?? (staysPut ? task.errorCode : ''),
  };
}

@Injectable()
export class BotTasksService {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: TaskLifecycle,
  ) {}

  async read(bot: BotCaller, id: string): Promise<TaskAnswer> {
    return taskAnswer(this.database, await findTask(this.database, botSpeaker(bot), id));
  }

  act(bot: BotCaller, taskId: string, input: ActOnTask, repeats: Repeats): Promise<TaskAnswer> {
    if (input.action === 'update' && input.status === 'cancelled')
      throw invalid('status', `must be one of ${UPDATE_STATUSES.join(', ')} for the action update`);
    const idempotencyKey = repeats.keyOf(input);
    return this.database.transaction(async (tx) => {
      const task = await lockTask(tx, botSpeaker(bot), taskId);
      const first = idempotencyKey && (await tx.manager.findOneBy(TaskReceipt, { taskId, idempotencyKey }));
      if (first) {
        requireSameRequest(first, input);
        tx.afterCommit(repeats.markReplayed);
        return { ok: true, execution_task: first.answer };
      }
      requireLive(task);
      requireSequence(task, input.sequence);
      await this.lifecycle.change(tx, task, changeFor(task, input));
      const answer = await taskAnswer(tx, task);
      if (idempotencyKey) {
        const receipt = { taskId, idempotencyKey, fingerprint: fingerprintOf(input) };
        await tx.manager.insert(TaskReceipt, { ...receipt, answer: answer.execution_task });
      }
      return answer;
    });
  }

  cancel(bot: BotCaller, id: string): Promise<TaskAnswer> {
    return this.database.transaction(async (tx) => {
      const task = await lockTask(tx, botSpeaker(bot), id);
      await this.lifecycle.change(tx, task, { status: 'cancelled', errorCode: '' });
      return taskAnswer(tx, task);
    });
  }
}
