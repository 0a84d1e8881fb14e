import { Body, Post } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { BotController, CurrentBot } from '../../../bots/registry/access/bot-controller.js';
import { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { conversationIdOf } from '../../../chat/messages/message-lookup.js';
import { replyTarget } from '../../../chat/messages/threads.js';
import { Database } from '../../../platform/database/database.js';
import { Tx } from '../../../platform/database/transaction.js';
import { invalid } from '../../../platform/errors.js';
import { Endpoint, IDEMPOTENCY_HEADER } from '../../../platform/http/endpoint.js';
import { LastingIdempotencyKey, LastingKey } from '../../../platform/idempotency/claim.js';
import { Idempotency } from '../../../platform/idempotency/idempotency.js';
import { RateLimiter } from '../../../platform/throttling/rate-limiter.js';
import { CreateTask, NewTaskAnswer, newTaskAnswer } from '../../tasks/bot/bot-task.dto.js';
import { fingerprintOf } from '../../tasks/bot/bot-tasks.controller.js';
import { findTask } from '../../tasks/task-lookup.js';
import { NewTask, TaskOpener } from '../../tasks/task-opener.js';
import { TaskLinks } from '../task-links.js';

/** It is here, and not with the other task routes, because a new task may be linked to a run at once. */
@BotController('bot/execution_tasks', 'execution tasks')
export class TaskCreationController {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly limiter: RateLimiter,
    private readonly opener: TaskOpener,
    private readonly links: TaskLinks,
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
  @ApiOperation({ operationId: 'BotTasks_create' })
  async create(
    @CurrentBot() bot: BotCaller,
    @Body() input: CreateTask,
    @LastingIdempotencyKey() key?: LastingKey,
  ): Promise<NewTaskAnswer> {
    const newTask: NewTask = {
      conversationId: await this.conversationOf(bot, input),
      source: replyTarget(input),
      title: input.title,
      description: input.description,
      capability: { allowedActions: input.allowed_actions, botTokenHash: bot.tokenHash },
    };
    if (!newTask.source) await this.limiter.spendInConversation(bot.id, newTask.conversationId);

    const open = async (tx: Tx): Promise<NewTaskAnswer> => {
      const { task, secret } = await this.opener.open(tx, bot, newTask);
      if (input.agent_run_id) await this.links.linkFromTask(tx, task, input.agent_run_id);
      return newTaskAnswer(tx, task, secret);
    };
    return this.idempotency.once(key?.claim('task', fingerprintOf(input)), open, {
      receiptOf: (answer) => answer.execution_task.widget_id,
      replay: async (tx, id) => newTaskAnswer(tx, await findTask(tx, bot, id), ''),
    });
  }

  private async conversationOf(bot: BotCaller, input: CreateTask): Promise<string> {
    if (input.conversation_id) return input.conversation_id;
    if (input.parent_message_id || !input.thread_id)
      throw invalid('conversation_id', 'is required, unless thread_id alone says where the task goes');
    return conversationIdOf(this.database, bot, input.thread_id);
  }
}
