import { Module } from '@nestjs/common';
import { MessagesModule } from '../../chat/messages/messages.module.js';
import { BotTasksController } from './bot/bot-tasks.controller.js';
import { BotTasksService } from './bot/bot-tasks.service.js';
import { TaskCreationService } from './bot/task-creation.service.js';
import { TasksController } from './people/tasks.controller.js';
import { TasksService } from './people/tasks.service.js';
import { RuntimeController } from './runtime/runtime.controller.js';
import { TaskErasure } from './task-erasure.js';
import { TaskLifecycle } from './task-lifecycle.js';

@Module({
  imports: [MessagesModule],
  controllers: [BotTasksController, RuntimeController, TasksController],
  providers: [TaskLifecycle, TaskErasure, TaskCreationService, BotTasksService, TasksService],
  exports: [MessagesModule, TaskLifecycle, TaskErasure],
})
export class ExecutionTasksModule {}
