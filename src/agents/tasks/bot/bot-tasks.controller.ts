import { Body, Get, Patch, Post } from '@nestjs/common';
import { BotController, CurrentBot } from '../../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { Database } from '../../../platform/database/database.js';
import { Endpoint, IDEMPOTENCY_HEADER } from '../../../platform/http/endpoint.js';
import { LastingIdempotencyKey, LastingKey } from '../../../platform/idempotency/idempotency-key.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { findTask } from '../task-lookup.js';
import { TasksService } from '../tasks.service.js';
import { ActOnTask, TaskAnswer, taskAnswer } from './bot-task.dto.js';
import { TaskActions } from './task-actions.js';

export const ACTION_CONFLICTS = {
  409: 'The sequence is stale, the task is terminal, or the idempotency key was used with another body.',
};

/** A new task may name a run, so its route is with the runs: `runs/bot/task-creation.controller.ts`. */
@BotController('bot/execution_tasks', 'execution tasks')
export class BotTasksController {
  constructor(
    private readonly database: Database,
    private readonly tasks: TasksService,
    private readonly actions: TaskActions,
  ) {}

  @Get(':widget_id')
  @Endpoint({ summary: 'Read a task', returns: TaskAnswer })
  async read(@CurrentBot() bot: BotCaller, @PathId('widget_id') id: string): Promise<TaskAnswer> {
    return taskAnswer(this.database, await findTask(this.database, bot, id));
  }

  @Patch(':widget_id')
  @IDEMPOTENCY_HEADER
  @Endpoint({
    summary: 'Update, complete, fail or cancel a task',
    returns: TaskAnswer,
    errors: ACTION_CONFLICTS,
  })
  act(
    @CurrentBot() bot: BotCaller,
    @PathId('widget_id') id: string,
    @Body() input: ActOnTask,
    @LastingIdempotencyKey() key?: LastingKey,
  ): Promise<TaskAnswer> {
    return this.actions.act(bot, id, input, key);
  }

  @Post(':widget_id/cancel')
  @Endpoint({
    summary: 'Cancel a task, whatever its sequence',
    returns: TaskAnswer,
    errors: { 409: 'The task is terminal.' },
  })
  cancel(@CurrentBot() bot: BotCaller, @PathId('widget_id') id: string): Promise<TaskAnswer> {
    return this.database.transaction(async (tx) => taskAnswer(tx, await this.tasks.cancel(tx, bot, id)));
  }
}
