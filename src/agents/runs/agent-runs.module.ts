import { Module } from '@nestjs/common';
import { ExecutionTasksModule } from '../tasks/execution-tasks.module.js';
import { AbandonedRuns } from './abandoned-runs.js';
import { BotRunsController } from './bot/bot-runs.controller.js';
import { BotRunsService } from './bot/bot-runs.service.js';
import { RunCreationService } from './bot/run-creation.service.js';
import { RunsController } from './people/runs.controller.js';
import { RunsService } from './people/runs.service.js';
import { RunLifecycle } from './run-lifecycle.js';
import { TaskLinks } from './task-links.js';

@Module({
  imports: [ExecutionTasksModule],
  controllers: [BotRunsController, RunsController],
  providers: [TaskLinks, RunLifecycle, AbandonedRuns, RunCreationService, BotRunsService, RunsService],
})
export class AgentRunsModule {}
