import { Body, Get, Post, Query } from '@nestjs/common';
import { BotController, CurrentBot } from '../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { WaitQuery } from '../../bots/events/event.dto.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { HangUp } from '../../platform/http/hang-up.js';
import { type Claim, IdempotencyKey } from '../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { AskingService } from './asking.service.js';
import { ApprovalAnswer, AskApproval } from './bot-approval.dto.js';

@BotController('bot/approvals', 'approvals')
export class BotApprovalsController {
  constructor(private readonly asking: AskingService) {}

  @Post()
  @Endpoint({
    summary: 'Ask people for approval',
    returns: ApprovalAnswer,
    idempotent: true,
    errors: {
      404: 'No such conversation, run or machine.',
      409: 'The run has ended, or the idempotency key was used with another body.',
    },
  })
  ask(
    @CurrentBot() bot: BotCaller,
    @Body() input: AskApproval,
    @IdempotencyKey() claim?: Claim,
  ): Promise<ApprovalAnswer> {
    return this.asking.ask(bot, input, claim);
  }

  @Get(':id')
  @Endpoint({ summary: 'Read an approval, or wait for its end', returns: ApprovalAnswer })
  read(
    @CurrentBot() bot: BotCaller,
    @PathId() id: string,
    @Query() { wait }: WaitQuery,
    @HangUp() hangUp: AbortSignal,
  ): Promise<ApprovalAnswer> {
    return this.asking.read(bot, id, wait, hangUp);
  }
}
