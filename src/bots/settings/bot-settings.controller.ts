import { Body, Get, Patch } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { AdminOnly } from '../../people/identity/access/scope.guard.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { BotSettingsView, UpdateBotSettings } from './bot-settings.dto.js';
import { BotSettingsService } from './bot-settings.service.js';

@PeopleController('bot-settings', 'policy and machines')
export class BotSettingsController {
  constructor(private readonly settings: BotSettingsService) {}

  @Get()
  @Endpoint({ summary: "Read the organisation's bot settings", returns: BotSettingsView })
  read(@CurrentPerson() person: Person): Promise<BotSettingsView> {
    return this.settings.read(person);
  }

  @Patch()
  @AdminOnly()
  @Endpoint({ summary: 'Change them, all or nothing (admin)', returns: BotSettingsView })
  update(@CurrentPerson() admin: Person, @Body() patch: UpdateBotSettings): Promise<BotSettingsView> {
    return this.settings.update(admin, patch);
  }
}
