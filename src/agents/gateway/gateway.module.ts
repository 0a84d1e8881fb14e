import { Module } from '@nestjs/common';
import { BotsModule } from '../../bots/registry/bots.module.js';
import { ModelsModule } from '../models/models.module.js';
import { AgentRunsModule } from '../runs/agent-runs.module.js';
import { GatewayController } from './gateway.controller.js';
import { RunCalls } from './run-calls.js';

@Module({
  imports: [BotsModule, ModelsModule, AgentRunsModule],
  controllers: [GatewayController],
  providers: [RunCalls],
})
export class GatewayModule {}
