import { Module } from '@nestjs/common';
import { MessagesModule } from '../../chat/messages/messages.module.js';
import { ApprovalLifecycle } from './approval-lifecycle.js';
import { ApprovalsController } from './approvals.controller.js';
import { AskingService } from './asking.service.js';
import { BotApprovalsController } from './bot-approvals.controller.js';
import { DecidingService } from './deciding.service.js';

@Module({
  imports: [MessagesModule],
  controllers: [BotApprovalsController, ApprovalsController],
  providers: [ApprovalLifecycle, AskingService, DecidingService],
})
export class ApprovalsModule {}
