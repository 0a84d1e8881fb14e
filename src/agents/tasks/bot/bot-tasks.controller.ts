import { Body, Get, Patch, Post } from '@nestjs/common';
import { BotController, CurrentBot } from '../../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { Endpoint, IDEMPOTENCY_HEADER } from '../../../platform/http/endpoint.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Repeatable, type Repeats } from '../wire.js';
import { ActOnTask, CreateTask, NewTaskAnswer, TaskAnswer } from './bot-task.dto.js';
import { BotTasksService } from './bot-tasks.service.js';
import { TaskCreationService } from './task-creation.service.js';

export const ACTION_CONFLICTS = {
  409: 'The sequence is stale, the task is terminal, or the idempotency key was used with another body.',
};

@BotController('bot/execution_tasks', 'execution tasks')
export class BotTasksController {
  constructor(
    private readonly creation: TaskCreationService,
    private readonly tasks: BotTasksService,
  ) {}

  @Post()
  @IDEMPOTENCY_HEADER
  @Endpoint({
    summary: 'Create a task',
    description: 'A repeat with the same key gives the task as it is now, without the capability token.',
    returns: NewTaskAnswer,
    errors: {
      403: "The bot is not in the conversation, or the run is not this bot's in it.",
      404: 'No such conversation or thread.',
      409: 'The run has ended or has a task, or the idempotency key was used with another body.',
    },
  })
  create(
    @CurrentBot() bot: BotCaller,
    @Body() input: CreateTask,
    @Repeatable() repeats: Repeats,
  ): Promise<NewTaskAnswer> {
    return this.creation.create(bot, input, repeats);
  }

  @Get(':widget_id')
  @Endpoint({ summary: 'Read a task', returns: TaskAnswer })
  read(@CurrentBot() bot: BotCaller, @PathId('widget_id') id: string): Promise<TaskAnswer> {
    return this.tasks.read(bot, id);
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
    @Repeatable() repeats: Repeats,
  ): Promise<TaskAnswer> {
    return this.tasks.act(bot, id, input, repeats);
  }

  @Post(':widget_id/cancel')
  @Endpoint({
    summary: 'Cancel a task, whatever its sequence',
    returns: TaskAnswer,
    errors: { 409: 'The task is terminal.' },
  })
  cancel(@CurrentBot() bot: BotCaller, @PathId('widget_id') id: string): Promise<TaskAnswer> {
    return this.tasks.cancel(bot, id);
  }
}
