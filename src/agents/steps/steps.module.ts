import { Module } from '@nestjs/common';
import { AgentRunsModule } from '../runs/agent-runs.module.js';
import { BotStepsController } from './bot-steps.controller.js';
import { StepErasure } from './step-erasure.js';
import { StepsController } from './steps.controller.js';
import { StepsService } from './steps.service.js';

@Module({
  imports: [AgentRunsModule],
  controllers: [BotStepsController, StepsController],
  providers: [StepErasure, StepsService],
  exports: [AgentRunsModule, StepsService],
})
export class StepsModule {}
