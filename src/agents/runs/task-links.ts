import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { MessageEditor } from '../../chat/messages/writing/message-editor.js';
import { botActor } from '../../platform/actor.js';
import { Tx } from '../../platform/database/transaction.js';
import { conflict, forbidden } from '../../platform/errors.js';
import { ExecutionTask } from '../tasks/execution-task.entity.js';
import { TaskLifecycle } from '../tasks/task-lifecycle.js';
import { requireLive } from '../tasks/task-lookup.js';
import { isTerminalTask } from '../tasks/task-status.js';
import { AgentRun, contentOf, stageOf } from './agent-run.entity.js';
import { lockRun, requireWorking } from './run-lookup.js';

/** The link between a run and a task, which either side may make. Their conversation is locked. */
@Injectable()
export class TaskLinks {
  constructor(
    private readonly tasks: TaskLifecycle,
    private readonly editor: MessageEditor,
  ) {}

  /** Gives a task to a run that is about to be stored. */
  async linkFromRun(
    tx: Tx,
    { id, botId, conversationId }: Pick<AgentRun, 'id' | 'botId' | 'conversationId'>,
    taskId: string,
  ): Promise<void> {
    const task = await tx.manager.findOneBy(ExecutionTask, { id: taskId, botId, conversationId });
    if (!task) throw forbidden('widget_id must be a task of this bot in this conversation.');
    requireLive(task);
    if (await tx.manager.existsBy(AgentRun, { taskId, completedAt: IsNull() }))
      throw conflict('The task already has a working run.');
    await this.tasks.link(tx, task, id);
  }

  /** Passes the end of a run on to its task. */
  async settle(tx: Tx, run: AgentRun, taskId: string): Promise<void> {
    const task = await tx.manager.findOneBy(ExecutionTask, { id: taskId });
    if (!task || isTerminalTask(task.status)) return;
    const result = { publicText: run.publicText, textRunId: run.id, artifactIds: run.fileIds };
    const change = {
      status: stageOf(run.status).endsTaskAs,
      errorCode: run.errorCode,
      ...(run.status === 'completed' && result),
    };
    await this.tasks.change(tx, task, change, run.triggerMessageId);
  }

  /** Gives a run to a new task. It leaves the run's `sequence` alone, or the bot's next update would be stale. */
  async linkFromTask(tx: Tx, task: ExecutionTask, id: string): Promise<void> {
    const { id: taskId, botId, conversationId } = task;
    const named = await tx.manager.findOneBy(AgentRun, { id, botId, conversationId });
    if (!named) throw forbidden('agent_run_id must be a run of this bot in this conversation.');
    requireWorking(named);
    if (named.taskId) throw conflict('The run already has a task.');
    await this.tasks.link(tx, task, id);
    const locked = await lockRun(tx, named);
    await tx.update(locked.run, { taskId, updatedAt: new Date() });
    await this.editor.rewrite(tx, locked, botActor(locked.bot), {
      ...contentOf(locked.run),
      isProgress: true,
    });
  }
}
