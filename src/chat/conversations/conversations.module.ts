import { Module } from '@nestjs/common';
import { EventsModule } from '../../bots/events/events.module.js';
import { BotPresenceController } from './bot/bot-presence.controller.js';
import { BotPresenceService } from './bot/bot-presence.service.js';
import { ConversationEvents } from './conversation-events.js';
import { ConversationsService } from './conversations.service.js';
import { MembersController } from './people/members.controller.js';
import { MembersService } from './members.service.js';
import { Memberships } from './memberships.js';
import { ConversationsController } from './people/conversations.controller.js';

@Module({
  imports: [EventsModule],
  controllers: [ConversationsController, MembersController, BotPresenceController],
  providers: [ConversationEvents, Memberships, ConversationsService, MembersService, BotPresenceService],
  exports: [EventsModule, ConversationEvents, ConversationsService],
})
export class ConversationsModule {}
