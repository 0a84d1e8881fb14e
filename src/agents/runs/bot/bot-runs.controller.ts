import { Body, Get, Patch, Post } from '@nestjs/common';
import { BotController, CurrentBot } from '../../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { Repeatable, type Repeats } from '../../tasks/wire.js';
import { Endpoint, IDEMPOTENCY_HEADER } from '../../../platform/http/endpoint.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { CreateRun, RunAnswer, UpdateRun } from './bot-run.dto.js';
import { BotRunsService } from './bot-runs.service.js';
import { RunCreationService } from './run-creation.service.js';

@BotController('bot/agent_runs', 'agent runs')
export class BotRunsController {
  constructor(
    private readonly creation: RunCreationService,
    private readonly runs: BotRunsService,
  ) {}

  @Post()
  @IDEMPOTENCY_HEADER
  @Endpoint({
    summary: 'Start a run, with a message that shows its progress',
    description: 'The idempotency key is required. A repeat gives the run as it is now.',
    returns: RunAnswer,
    errors: {
      402: "The bot has reached this month's spend cap.",
      403: "The bot is not in the conversation, or the task is not this bot's in it.",
      404: 'No such conversation.',
      409: 'The key was used for another conversation or trigger, or the task is terminal or has a working run.',
    },
  })
  create(
    @CurrentBot() bot: BotCaller,
    @Body() input: CreateRun,
    @Repeatable() repeats: Repeats,
  ): Promise<RunAnswer> {
    return this.creation.create(bot, input, repeats);
  }

  @Get(':run_id')
  @Endpoint({ summary: 'Read a run', returns: RunAnswer })
  read(@CurrentBot() bot: BotCaller, @PathId('run_id') id: string): Promise<RunAnswer> {
    return this.runs.read(bot, id);
  }

  @Patch(':run_id')
  @Endpoint({
    summary: "Report a run's progress, result or cost",
    description: 'Repeating the last update changes nothing, and keeps the run from expiring.',
    returns: RunAnswer,
    errors: { 409: 'The sequence is stale, or the run has ended.' },
  })
  update(
    @CurrentBot() bot: BotCaller,
    @PathId('run_id') id: string,
    @Body() input: UpdateRun,
  ): Promise<RunAnswer> {
    return this.runs.update(bot, id, input);
  }

  @Post(':run_id/cancel')
  @Endpoint({
    summary: 'Cancel a run',
    returns: RunAnswer,
    errors: { 409: 'The run has ended in another way.' },
  })
  cancel(@CurrentBot() bot: BotCaller, @PathId('run_id') id: string): Promise<RunAnswer> {
    return this.runs.cancel(bot, id);
  }
}
