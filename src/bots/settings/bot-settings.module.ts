import { Module } from '@nestjs/common';
import { IdentityModule } from '../../people/identity/identity.module.js';
import { BotSettingsController } from './bot-settings.controller.js';
import { BotSettingsService } from './bot-settings.service.js';
import { MachinesController } from './machines.controller.js';
import { MachinesService } from './machines.service.js';

@Module({
  imports: [IdentityModule],
  controllers: [BotSettingsController, MachinesController],
  providers: [BotSettingsService, MachinesService],
})
export class BotSettingsModule {}
