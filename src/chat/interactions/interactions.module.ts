import { Module, NestModule } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { MessagesModule } from '../messages/messages.module.js';
import { AnswersController } from './answers.controller.js';
import { AnswersService } from './answers.service.js';
import { CommandsController } from './commands/commands.controller.js';
import { CommandsService } from './commands/commands.service.js';
import { InteractionsController } from './interactions.controller.js';
import { InteractionsService } from './interactions.service.js';
import { routeByTriggerHeader } from './trigger-header.js';

@Module({
  imports: [MessagesModule],
  controllers: [AnswersController, InteractionsController, CommandsController],
  providers: [AnswersService, InteractionsService, CommandsService],
  exports: [MessagesModule, AnswersService],
})
export class InteractionsModule implements NestModule {
  constructor(private readonly host: HttpAdapterHost) {}

  /** Straight on Express, because Nest's middleware wrapper would add a route match and a promise to each send. */
  configure(): void {
    this.host.httpAdapter.use(routeByTriggerHeader);
  }
}
