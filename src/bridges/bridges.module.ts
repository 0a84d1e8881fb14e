import { Module } from '@nestjs/common';
import { ApprovalsModule } from '../agents/approvals/approvals.module.js';
import { AgentRunsModule } from '../agents/runs/agent-runs.module.js';
import { FilesModule } from '../chat/files/files.module.js';
import { MessagesModule } from '../chat/messages/messages.module.js';
import { IdentityModule } from '../people/identity/identity.module.js';
import { BridgeHealth } from './bridge-health.js';
import { BridgesController, GuestsController } from './bridges.controller.js';
import { BridgesService } from './bridges.service.js';
import { PlatformConnections } from './connections.js';
import { Controls } from './inbox/controls.js';
import { Downloads } from './inbox/downloads.js';
import { InboxQueue } from './inbox/inbox-queue.js';
import { Listener } from './inbox/listener.js';
import { MessageIntake } from './inbox/message-intake.js';
import { PostChanges } from './inbox/post-changes.js';
import { LinksController } from './links/links.controller.js';
import { AccountLinksService } from './links/links.service.js';
import { Mirrors } from './mirrors/mirrors.js';
import { Senders } from './mirrors/senders.js';
import { ApprovalPosts } from './outbox/approval-posts.js';
import { Courier } from './outbox/courier.js';
import { Outbox } from './outbox/outbox.js';
import { Showings } from './outbox/showings.js';

@Module({
  imports: [IdentityModule, MessagesModule, FilesModule, AgentRunsModule, ApprovalsModule],
  controllers: [LinksController, BridgesController, GuestsController],
  providers: [
    PlatformConnections,
    BridgeHealth,
    BridgesService,
    AccountLinksService,
    Senders,
    Mirrors,
    Listener,
    InboxQueue,
    MessageIntake,
    Downloads,
    PostChanges,
    Controls,
    Outbox,
    Showings,
    ApprovalPosts,
    Courier,
  ],
})
export class BridgesModule {}
