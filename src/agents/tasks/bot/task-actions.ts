import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { loadFiles } from '../../../chat/files/attachments.js';
import { botFile } from '../../../chat/files/file.dto.js';
import { BotActor } from '../../../platform/actor.js';
import { omit } from '../../../platform/collections.js';
import { Tx } from '../../../platform/database/transaction.js';
import { invalid } from '../../../platform/errors.js';
import { LastingKey } from '../../../platform/idempotency/idempotency-key.js';
import { Idempotency } from '../../../platform/idempotency/idempotency.js';
import { findTask } from '../task-lookup.js';
import { TaskRevision } from '../task-revision.entity.js';
import { STATUS_AFTER, UPDATE_STATUSES } from '../task-status.js';
import { TasksService, TaskUpdate } from '../tasks.service.js';
import { ActOnTask, BotTask, CreateTask, TaskAnswer, taskAnswer } from './bot-task.dto.js';

type Receipt = Omit<BotTask, 'title' | 'description' | 'public_text' | 'artifacts'> & {
  artifactIds: string[];
};

/**
 * Hashes the checked input and not the raw body, so neither the order of its fields nor where its key was sent
 * matters.
 */
export function fingerprintOf(input: CreateTask | ActOnTask): string {
  return hash('sha256', JSON.stringify({ ...input, idempotency_key: undefined }), 'base64url');
}

function updateOf(taskId: string, input: ActOnTask): TaskUpdate {
  const { action, sequence, title, description, public_text: publicText, error_code: errorCode } = input;
  if (action === 'update' && input.status === 'cancelled')
    throw invalid('status', `must be one of ${UPDATE_STATUSES.join(', ')} for the action update`);
  const status = action === 'update' ? input.status : STATUS_AFTER[action];
  return { taskId, sequence, status, title, description, publicText, errorCode };
}

function receiptOf({ execution_task: task }: TaskAnswer): Receipt {
  const artifactIds = task.artifacts.map(({ file_id }) => file_id);
  return { ...omit(task, 'title', 'description', 'public_text', 'artifacts'), artifactIds };
}

async function replay(tx: Tx, bot: BotActor, { artifactIds, ...first }: Receipt): Promise<TaskAnswer> {
  const { id: taskId } = await findTask(tx, bot, first.widget_id);
  const { title, description, publicText } = await tx.manager.findOneByOrFail(TaskRevision, {
    taskId,
    sequence: first.sequence,
  });
  const artifacts = (await loadFiles(tx, artifactIds))(artifactIds).map(botFile);
  return { ok: true, execution_task: { ...first, title, description, public_text: publicText, artifacts } };
}

/** The PATCH of a task, which a bot's token and a task's capability share. */
@Injectable()
export class TaskActions {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly tasks: TasksService,
  ) {}

  act(bot: BotActor, taskId: string, input: ActOnTask, key?: LastingKey): Promise<TaskAnswer> {
    const update = updateOf(taskId, input);
    const claim = key?.claim(`task-change ${taskId}`, fingerprintOf(input));
    const apply = async (tx: Tx): Promise<TaskAnswer> => {
      const task = await this.tasks.update(tx, bot, update);
      const { sequence, title, description, publicText } = task;
      if (claim) await tx.manager.insert(TaskRevision, { taskId, sequence, title, description, publicText });
      return taskAnswer(tx, task);
    };
    return this.idempotency.once(claim, apply, {
      receiptOf,
      replay: (tx, receipt) => replay(tx, bot, receipt),
    });
  }
}
