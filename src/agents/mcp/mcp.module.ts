import { Module } from '@nestjs/common';
import { BotTokenGuard } from '../../bots/registry/access/bot-token.guard.js';
import { MessagesModule } from '../../chat/messages/messages.module.js';
import { SearchModule } from '../../chat/search/search.module.js';
import { PersonGuard } from '../../people/identity/access/person.guard.js';
import { ApprovalsModule } from '../approvals/approvals.module.js';
import { McpController } from './mcp.controller.js';
import { McpGuard } from './mcp.guard.js';
import { ApprovalTools } from './approval-tools.js';
import { ChatTools } from './chat-tools.js';

@Module({
  imports: [MessagesModule, SearchModule, ApprovalsModule],
  controllers: [McpController],
  providers: [PersonGuard, BotTokenGuard, McpGuard, ChatTools, ApprovalTools],
})
export class McpModule {}
