import { Injectable } from '@nestjs/common';
import { WaitQuery } from '../../bots/events/event.dto.js';
import { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { requireMember } from '../../chat/conversations/conversation-access.js';
import { Database } from '../../platform/database/database.js';
import { Field } from '../../platform/input/field.js';
import { uuid } from '../../platform/input/rules.js';
import { RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { ApprovalsService } from '../approvals/approvals.service.js';
import { approvalAnswer, AskApproval, questionOf } from '../approvals/bot-approval.dto.js';
import { admitWrite, McpTool, mcpTool } from './mcp-tool.js';

class GetApprovalArguments extends WaitQuery {
  @Field(uuid()) approval_id!: string;
}

const ASK = {
  name: 'ask_approval',
  description:
    'Asks people in a conversation to approve an action. Then call get_approval, and act only if it is approved.',
  shape: AskApproval,
  writes: true,
} as const;
const GET = {
  name: 'get_approval',
  description:
    'Reads an approval that you asked for. With wait, it answers as soon as that is no longer pending.',
  shape: GetApprovalArguments,
};

/** A bot asks and waits. No tool decides, because deciding is for people. */
@Injectable()
export class ApprovalTools {
  constructor(
    private readonly database: Database,
    private readonly approvals: ApprovalsService,
    private readonly limiter: RateLimiter,
  ) {}

  of(bot: BotCaller, hangUp: AbortSignal): McpTool[] {
    return [
      mcpTool(ASK, async (input) => {
        await admitWrite(this.limiter, bot, input.conversation_id);
        const approval = await this.database.transaction((tx) =>
          this.approvals.ask(tx, bot, questionOf(input)),
        );
        return approvalAnswer(approval).approval;
      }),
      mcpTool(GET, async ({ approval_id: id, wait }) => {
        const approval = await this.approvals.read(bot, id, wait, hangUp);
        await requireMember(this.database, bot, approval.conversationId);
        return approvalAnswer(approval).approval;
      }),
    ];
  }
}
