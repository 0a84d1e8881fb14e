import { Injectable } from '@nestjs/common';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { botActor } from '../../../platform/actor.js';
import { Settings } from '../../../platform/config/settings.js';
import { readRow } from '../../../platform/database/row-statements.js';
import { Tx } from '../../../platform/database/transaction.js';
import { Approval, ShownToolCall } from '../../approvals/approval.entity.js';
import { AskingService } from '../../approvals/asking.service.js';
import { Toolbox } from '../../tools/toolbox.js';
import { AskedCall, HostedAnswer } from '../hosted-answer.entity.js';

/** A call that is not made, and what the model is told in place of its result. */
export interface Refusal {
  status: 'denied' | 'failed';
  output: string;
}

export const NOT_ALLOWED: Refusal = {
  status: 'denied',
  output: 'The call was not made: you may not use this tool.',
};

function refusalFrom({ status, comment }: Approval): Refusal {
  const cause = status === 'expired' ? 'its approval expired before anyone decided' : 'a person denied it';
  return {
    status: 'denied',
    output: `The call was not made: ${cause}.${comment ? ` Their comment: ${comment}` : ''}`,
  };
}

/** Decides whether a tool may be called. It reads the rules as they are now, and nothing that a model has said. */
@Injectable()
export class ToolGate {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly asking: AskingService,
    private readonly settings: Settings,
  ) {}

  /** Runs under the run's lock, in the transaction that records the call. It notes a new approval on `call`. */
  async judge(
    tx: Tx,
    bot: Bot,
    answer: HostedAnswer,
    call: AskedCall,
    toolCall: ShownToolCall,
  ): Promise<Refusal | 'waiting' | 'allowed'> {
    const approval = call.approvalId && (await readRow(tx, Approval, call.approvalId));
    if (approval && approval.status === 'pending') return 'waiting';
    if (approval && approval.status !== 'approved') return refusalFrom(approval);

    const rule = call.tool && (await this.toolbox.ruleFor(tx, bot, call.tool, answer.requesterId));
    if (!rule || rule.policy === 'never_allow') return NOT_ALLOWED;
    if (rule.policy === 'always_allow') return 'allowed';
    // A requester's approval does not count if the call has since come to need the owner's.
    if (approval && (rule.approver === 'requester' || approval.decidedByUserId === bot.ownerUserId))
      return 'allowed';

    const { id } = await this.asking.ask(tx, botActor(bot), {
      conversationId: answer.conversationId,
      runId: answer.id,
      title: `Use the tool ${toolCall.name}`,
      // Two servers may have tools of the same name.
      description: `Tool server: ${rule.serverName}`,
      expiresInSeconds: this.settings.toolApprovalSeconds,
      toolCall,
      // By default an approval goes to the run's requester. A routine's requester is the owner.
      isForOwner: rule.approver === 'owner' || answer.requesterId === bot.ownerUserId,
    });
    call.approvalId = id;
    return 'waiting';
  }
}
