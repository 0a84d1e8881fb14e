import { Module } from '@nestjs/common';
import { In } from 'typeorm';
import { MessagesModule } from '../../chat/messages/messages.module.js';
import { NotificationSubjects } from '../../people/notifications/notification-subjects.js';
import { Database } from '../../platform/database/database.js';
import { LiveUpdates } from '../../platform/signals/live-updates.js';
import { BotTasksController } from './bot/bot-tasks.controller.js';
import { TaskActions } from './bot/task-actions.js';
import { ExecutionTask } from './execution-task.entity.js';
import { taskViews } from './people/task.dto.js';
import { TasksController } from './people/tasks.controller.js';
import { RuntimeController } from './runtime/runtime.controller.js';
import { TaskErasure } from './task-erasure.js';
import { TaskLifecycle } from './task-lifecycle.js';
import { TaskOpener } from './task-opener.js';
import { taskSubjects } from './task-subjects.js';
import { TasksService } from './tasks.service.js';

@Module({
  imports: [MessagesModule],
  controllers: [BotTasksController, RuntimeController, TasksController],
  providers: [TaskLifecycle, TaskErasure, TaskOpener, TaskActions, TasksService],
  exports: [MessagesModule, TaskLifecycle, TaskErasure, TaskOpener],
})
export class ExecutionTasksModule {
  constructor(database: Database, live: LiveUpdates, subjects: NotificationSubjects) {
    live.define('task', async (ids) =>
      taskViews(database, await database.manager.findBy(ExecutionTask, { id: In(ids) })),
    );
    subjects.define('task_review', taskSubjects);
  }
}
