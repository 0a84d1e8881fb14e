import { Injectable } from '@nestjs/common';
import { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { requireMember } from '../../../chat/conversations/conversation-access.js';
import { Database } from '../../../platform/database/database.js';
import { ApprovalWatch } from '../../approvals/approval-watch.js';
import { AskingService } from '../../approvals/asking.service.js';
import { approvalAnswer, AskApproval, questionOf } from '../../approvals/bot-approval.dto.js';
import { GetApprovalArguments } from './arguments.js';
import { McpTool, mcpTool } from './mcp-tool.js';
import { WriteGate } from './write-gate.js';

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
    private readonly asking: AskingService,
    private readonly watch: ApprovalWatch,
    private readonly gate: WriteGate,
  ) {}

  of(bot: BotCaller, hangUp: AbortSignal): McpTool[] {
    return [
      mcpTool(ASK, async (input) => {
        await this.gate.pass(bot, input.conversation_id);
        const approval = await this.database.transaction((tx) => this.asking.ask(tx, bot, questionOf(input)));
        return approvalAnswer(approval).approval;
      }),
      mcpTool(GET, async ({ approval_id: id, wait }) => {
        const approval = await this.watch.read(bot, id, wait, hangUp);
        await requireMember(this.database, bot, approval.conversationId);
        return approvalAnswer(approval).approval;
      }),
    ];
  }
}
