import { Module } from '@nestjs/common';
import { FilesModule } from '../../chat/files/files.module.js';
import { ApprovalsModule } from '../approvals/approvals.module.js';
import { ModelsModule } from '../models/models.module.js';
import { StepsModule } from '../steps/steps.module.js';
import { ToolsModule } from '../tools/tools.module.js';
import { HostingEnds } from './hosting-ends.js';
import { HostingLanes } from './hosting-lanes.js';
import { AgentLoop } from './loop/agent-loop.js';
import { AnswerEnding } from './loop/answer-ending.js';
import { ModelStep } from './loop/model-step.js';
import { ToolGate } from './loop/tool-gate.js';
import { ToolStep } from './loop/tool-step.js';
import { AttachmentReader } from './prompt/attachment-reader.js';
import { PromptLoader } from './prompt/prompt-loader.js';
import { RestoredWork } from './restored-work.js';
import { AnswerStarter } from './triggers/answer-starter.js';
import { HostedTriggers } from './triggers/hosted-triggers.js';

@Module({
  imports: [StepsModule, ApprovalsModule, ModelsModule, ToolsModule, FilesModule],
  providers: [
    HostedTriggers,
    HostingLanes,
    HostingEnds,
    RestoredWork,
    AnswerStarter,
    AgentLoop,
    ModelStep,
    ToolStep,
    ToolGate,
    AnswerEnding,
    PromptLoader,
    AttachmentReader,
  ],
  exports: [HostedTriggers],
})
export class HostingModule {}
