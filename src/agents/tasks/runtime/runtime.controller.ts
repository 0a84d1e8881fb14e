import { Body, Get, Patch, UseGuards } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import { CurrentBot } from '../../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { DeclaredController } from '../../../platform/http/access.js';
import { Endpoint, IDEMPOTENCY_HEADER } from '../../../platform/http/endpoint.js';
import { CallerThrottlerGuard } from '../../../platform/throttling/caller-throttler.guard.js';
import { ActOnTask, TaskAnswer } from '../bot/bot-task.dto.js';
import { ACTION_CONFLICTS } from '../bot/bot-tasks.controller.js';
import { BotTasksService } from '../bot/bot-tasks.service.js';
import { Repeatable, type Repeats } from '../wire.js';
import { CapabilityGuard, CurrentCapability } from './capability.guard.js';
import { type Capability, requireAllowed } from './capability.js';

@DeclaredController('api/v1/runtime/execution_task', 'bot', 'Bot API: execution tasks')
@UseGuards(CapabilityGuard, CallerThrottlerGuard)
@ApiBearerAuth('runtimeCapability')
export class RuntimeController {
  constructor(private readonly tasks: BotTasksService) {}

  @Get()
  @Endpoint({ summary: "Read the capability's task", returns: TaskAnswer })
  read(@CurrentBot() bot: BotCaller, @CurrentCapability() { taskId }: Capability): Promise<TaskAnswer> {
    return this.tasks.read(bot, taskId);
  }

  @Patch()
  @IDEMPOTENCY_HEADER
  @Endpoint({
    summary: "Act on the capability's task",
    returns: TaskAnswer,
    errors: { ...ACTION_CONFLICTS, 403: 'The action is not allowed, or the bot has left the conversation.' },
  })
  act(
    @CurrentBot() bot: BotCaller,
    @CurrentCapability() capability: Capability,
    @Body() input: ActOnTask,
    @Repeatable() repeats: Repeats,
  ): Promise<TaskAnswer> {
    requireAllowed(capability, input);
    return this.tasks.act(bot, capability.taskId, input, repeats);
  }
}
