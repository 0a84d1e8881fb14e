import { Module } from '@nestjs/common';
import { MessagesModule } from '../messages/messages.module.js';
import { IncomingWebhooksController } from './incoming-webhooks.controller.js';
import { IncomingWebhooksService } from './incoming-webhooks.service.js';
import { PostingController } from './posting.controller.js';

@Module({
  imports: [MessagesModule],
  controllers: [IncomingWebhooksController, PostingController],
  providers: [IncomingWebhooksService],
})
export class IncomingWebhooksModule {}
