import { Body, Get, Patch, Post } from '@nestjs/common';
import { BotController, CurrentBot } from '../../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { Database } from '../../../platform/database/database.js';
import { invalid } from '../../../platform/errors.js';
import { Endpoint, IDEMPOTENCY_HEADER } from '../../../platform/http/endpoint.js';
import { LastingIdempotencyKey, LastingKey } from '../../../platform/idempotency/claim.js';
import { Idempotency } from '../../../platform/idempotency/idempotency.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { RateLimiter } from '../../../platform/throttling/rate-limiter.js';
import { ProgressQueue } from '../progress-queue.js';
import { RunLifecycle } from '../run-lifecycle.js';
import { RunsService } from '../runs.service.js';
import { CreateRun, newRunOf, RunAnswer, runAnswer, stateOf, UpdateRun } from './bot-run.dto.js';

@BotController('bot/agent_runs', 'agent runs')
export class BotRunsController {
  constructor(
    private readonly progress: ProgressQueue,
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly limiter: RateLimiter,
    private readonly lifecycle: RunLifecycle,
    private readonly runs: RunsService,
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
  async create(
    @CurrentBot() bot: BotCaller,
    @Body() input: CreateRun,
    @LastingIdempotencyKey() key?: LastingKey,
  ): Promise<RunAnswer> {
    if (!key) throw invalid('idempotency_key', 'is required, in the body or as the Idempotency-Key header');
    const newRun = newRunOf(input, key.key);
    await this.limiter.spend('runCreate', `${bot.id}:${newRun.conversationId}`);
    const claim = {
      ...key.claim('run', `${newRun.conversationId} ${newRun.triggerMessageId ?? ''}`),
      mismatch: 'for another conversation or trigger message',
    };
    return this.idempotency.once(
      claim,
      async (tx) => runAnswer(tx, await this.lifecycle.start(tx, bot, newRun)),
      {
        receiptOf: (answer) => answer.agent_run.id,
        replay: async (tx, id) => runAnswer(tx, await this.runs.find(tx, bot, id)),
      },
    );
  }

  @Get(':run_id')
  @Endpoint({ summary: 'Read a run', returns: RunAnswer })
  async read(@CurrentBot() bot: BotCaller, @PathId('run_id') id: string): Promise<RunAnswer> {
    return runAnswer(this.database, await this.runs.find(this.database, bot, id));
  }

  @Patch(':run_id')
  @Endpoint({
    summary: "Report a run's progress, result or cost",
    description: 'Repeating the last update changes nothing, and keeps the run from expiring.',
    returns: RunAnswer,
    errors: { 409: 'The sequence is stale, or the run has ended.' },
  })
  async update(
    @CurrentBot() bot: BotCaller,
    @PathId('run_id') id: string,
    @Body() input: UpdateRun,
  ): Promise<RunAnswer> {
    const report = { runId: id, state: stateOf(input), costMicroCents: input.cost_micro_cents };
    await this.limiter.spend('runUpdate', `${bot.id}:${id}`);
    const run =
      (await this.progress.tryReport(bot, report)) ??
      (await this.database.transaction((tx) => this.runs.report(tx, bot, report)));
    return runAnswer(this.database, run);
  }

  @Post(':run_id/cancel')
  @Endpoint({
    summary: 'Cancel a run',
    returns: RunAnswer,
    errors: { 409: 'The run has ended in another way.' },
  })
  async cancel(@CurrentBot() bot: BotCaller, @PathId('run_id') id: string): Promise<RunAnswer> {
    await this.limiter.spend('runUpdate', `${bot.id}:${id}`);
    return runAnswer(this.database, await this.database.transaction((tx) => this.runs.cancel(tx, bot, id)));
  }
}
