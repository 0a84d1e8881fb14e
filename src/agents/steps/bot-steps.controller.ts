import { Body, Put } from '@nestjs/common';
import { BotController, CurrentBot } from '../../bots/registry/access/bot-controller.js';
import { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { Database } from '../../platform/database/database.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { PathId, PathValue } from '../../platform/input/input.pipe.js';
import { RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { PutStep, STEP_ID, StepAnswer, stepAnswer } from './step.dto.js';
import { StepsService } from './steps.service.js';

@BotController('bot/agent_runs/:run_id/steps', 'agent runs')
export class BotStepsController {
  constructor(
    private readonly database: Database,
    private readonly limiter: RateLimiter,
    private readonly steps: StepsService,
  ) {}

  @Put(':step_id')
  @Endpoint({
    summary: 'Show a step of a run, or change it',
    description:
      'The bot chooses `step_id`. A step that is still running when its run ends becomes `unknown`.',
    returns: StepAnswer,
    errors: { 409: 'The run has ended, or has 200 steps.' },
  })
  async put(
    @CurrentBot() bot: BotCaller,
    @PathId('run_id') runId: string,
    @PathValue('step_id', STEP_ID) key: string,
    @Body() input: PutStep,
  ): Promise<StepAnswer> {
    await this.limiter.spend('runUpdate', `${bot.id}:${runId}`);
    return stepAnswer(
      await this.database.transaction((tx) => this.steps.report(tx, bot, { runId, key, ...input })),
    );
  }
}
