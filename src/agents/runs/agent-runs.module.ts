import { Module } from '@nestjs/common';
import { NotificationSubjects } from '../../people/notifications/notification-subjects.js';
import { ExecutionTasksModule } from '../tasks/execution-tasks.module.js';
import { AbandonedRuns } from './abandoned-runs.js';
import { BotRunsController } from './bot/bot-runs.controller.js';
import { TaskCreationController } from './bot/task-creation.controller.js';
import { ProgressQueue } from './progress-queue.js';
import { RunLifecycle } from './run-lifecycle.js';
import { runSubjects } from './run-lookup.js';
import { RunWatch } from './run-watch.js';
import { RunsController } from './runs.controller.js';
import { RunsService } from './runs.service.js';
import { TaskLinks } from './task-links.js';

@Module({
  imports: [ExecutionTasksModule],
  controllers: [BotRunsController, TaskCreationController, RunsController],
  providers: [TaskLinks, RunLifecycle, AbandonedRuns, RunsService, ProgressQueue, RunWatch],
  exports: [ExecutionTasksModule, RunLifecycle, AbandonedRuns, RunsService, ProgressQueue, RunWatch],
})
export class AgentRunsModule {
  constructor(subjects: NotificationSubjects) {
    subjects.define('run_finished', runSubjects);
  }
}
