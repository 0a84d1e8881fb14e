import { Module } from '@nestjs/common';
import { BotsModule } from '../bots/registry/bots.module.js';
import { AdminBotsService } from './admin-bots.service.js';
import { AdminController } from './admin.controller.js';
import { AuditLogService } from './audit-log.service.js';

@Module({
  imports: [BotsModule],
  controllers: [AdminController],
  providers: [AdminBotsService, AuditLogService],
})
export class AdminModule {}
