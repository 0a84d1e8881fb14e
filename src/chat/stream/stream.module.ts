import { Module } from '@nestjs/common';
import { EventsModule } from '../../bots/events/events.module.js';
import { BotStreamService } from './bot-stream.service.js';
import { ConversationListeningController } from './conversation-listening.controller.js';
import { PersonStreams } from './person-streams.js';
import { BotStreamController, PersonStreamController } from './stream.controller.js';

@Module({
  imports: [EventsModule],
  controllers: [BotStreamController, PersonStreamController, ConversationListeningController],
  providers: [BotStreamService, PersonStreams],
})
export class StreamModule {}
