import { Module } from '@nestjs/common';
import { EventsModule } from '../events/events.module.js';
import { BotPresenceController } from './bot-presence.controller.js';
import { BotPresenceService } from './bot-presence.service.js';
import { ConversationEvents } from './conversation-events.js';
import { ConversationsService } from './conversations.service.js';
import { MembersController } from './members.controller.js';
import { MembersService } from './members.service.js';
import { Memberships } from './memberships.js';

@Module({
  imports: [EventsModule],
  controllers: [MembersController, BotPresenceController],
  providers: [ConversationEvents, Memberships, ConversationsService, MembersService, BotPresenceService],
  exports: [EventsModule, ConversationEvents, ConversationsService],
})
export class ConversationsModule {}
