import { Module } from '@nestjs/common';
import { MessagesModule } from '../chat/messages/messages.module.js';
import { ErasureSweep } from './erasure/erasure-sweep.js';
import { ErasureController } from './erasure/erasure.controller.js';
import { ErasureService } from './erasure/erasure.service.js';
import { ExportController } from './export/export.controller.js';
import { RetentionSweep } from './retention/retention-sweep.js';
import { RetentionController } from './retention/retention.controller.js';
import { RetentionService } from './retention/retention.service.js';

@Module({
  imports: [MessagesModule],
  controllers: [ExportController, RetentionController, ErasureController],
  providers: [RetentionService, RetentionSweep, ErasureService, ErasureSweep],
})
export class KeepingModule {}
