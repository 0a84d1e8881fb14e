import { Module } from '@nestjs/common';
import { BotsModule } from '../registry/bots.module.js';
import { EventLog } from './event-log.js';
import { EventWatchers } from './event-watchers.js';
import { EventsController } from './events.controller.js';
import { PollingService } from './polling.service.js';

@Module({
  imports: [BotsModule],
  controllers: [EventsController],
  providers: [EventLog, EventWatchers, PollingService],
  exports: [BotsModule, EventLog, EventWatchers],
})
export class EventsModule {}
