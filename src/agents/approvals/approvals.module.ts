import { Module } from '@nestjs/common';
import { In } from 'typeorm';
import { MessagesModule } from '../../chat/messages/messages.module.js';
import { NotificationSubjects } from '../../people/notifications/notification-subjects.js';
import { Database } from '../../platform/database/database.js';
import { LiveUpdates } from '../../platform/signals/live-updates.js';
import { ApprovalLifecycle } from './approval-lifecycle.js';
import { approvalSubjects, approvalViews } from './approval.dto.js';
import { Approval } from './approval.entity.js';
import { ApprovalsController } from './approvals.controller.js';
import { ApprovalsService } from './approvals.service.js';
import { BotApprovalsController } from './bot-approvals.controller.js';

@Module({
  imports: [MessagesModule],
  controllers: [BotApprovalsController, ApprovalsController],
  providers: [ApprovalLifecycle, ApprovalsService],
  exports: [ApprovalLifecycle, ApprovalsService],
})
export class ApprovalsModule {
  constructor(database: Database, live: LiveUpdates, subjects: NotificationSubjects) {
    live.define('approval', async (ids) =>
      approvalViews(database, await database.manager.findBy(Approval, { id: In(ids) })),
    );
    subjects.define('approval_pending', approvalSubjects);
  }
}
