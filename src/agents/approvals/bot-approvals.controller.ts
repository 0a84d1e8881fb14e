import { Body, Get, Post, Query } from '@nestjs/common';
import { WaitQuery } from '../../bots/events/event.dto.js';
import { BotController, CurrentBot } from '../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { readRow } from '../../platform/database/row-statements.js';
import { omit } from '../../platform/collections.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { HangUp } from '../../platform/http/hang-up.js';
import { Claim, IdempotencyKey } from '../../platform/idempotency/claim.js';
import { Idempotency } from '../../platform/idempotency/idempotency.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { Approval } from './approval.entity.js';
import { ApprovalsService } from './approvals.service.js';
import { ApprovalAnswer, approvalAnswer, AskApproval, questionOf } from './bot-approval.dto.js';

@BotController('bot/approvals', 'approvals')
export class BotApprovalsController {
  constructor(
    private readonly idempotency: Idempotency,
    private readonly limiter: RateLimiter,
    private readonly approvals: ApprovalsService,
  ) {}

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
  async ask(
    @CurrentBot() bot: BotCaller,
    @Body() input: AskApproval,
    @IdempotencyKey() claim?: Claim,
  ): Promise<ApprovalAnswer> {
    await this.limiter.spendInConversation(bot.id, input.conversation_id);
    return this.idempotency.once(
      claim,
      async (tx) => approvalAnswer(await this.approvals.ask(tx, bot, questionOf(input))),
      {
        receiptOf: ({ approval }) => ({ approval: omit(approval, 'title', 'description') }),
        replay: async (tx, { approval }): Promise<ApprovalAnswer> => {
          const { title, description } = await readRow(tx, Approval, approval.id);
          return { ok: true, approval: { ...approval, title, description } };
        },
      },
    );
  }

  @Post(':id/use')
  @Endpoint({
    summary: 'Use up an approval, just before acting on it',
    description:
      'Act only after a 200. Send a new random idempotency key, or none, with each attempt to act.',
    returns: ApprovalAnswer,
    idempotent: true,
    errors: { 409: 'It is not approved, or it has been used.' },
  })
  use(
    @CurrentBot() bot: BotCaller,
    @PathId() id: string,
    @IdempotencyKey() claim?: Claim,
  ): Promise<ApprovalAnswer> {
    return this.idempotency.once(claim, async (tx) => approvalAnswer(await this.approvals.use(tx, bot, id)), {
      receiptOf: () => ({ id }),
      replay: async (tx) => approvalAnswer(await readRow(tx, Approval, id)),
    });
  }

  @Get(':id')
  @Endpoint({ summary: 'Read an approval, or wait for its end', returns: ApprovalAnswer })
  async read(
    @CurrentBot() bot: BotCaller,
    @PathId() id: string,
    @Query() { wait }: WaitQuery,
    @HangUp() hangUp: AbortSignal,
  ): Promise<ApprovalAnswer> {
    return approvalAnswer(await this.approvals.read(bot, id, wait, hangUp));
  }
}
