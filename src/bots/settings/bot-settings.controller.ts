import { Body, Get, Patch } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { AdminOnly } from '../../people/identity/access/scope.guard.js';
import { Database } from '../../platform/database/database.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { requireSomeField } from '../../platform/input/input.pipe.js';
import { SafetyCall } from '../../platform/throttling/safety-call.js';
import { BotSettingsView, botSettingsView, UpdateBotSettings } from './bot-settings.dto.js';
import { BotSettingsService } from './bot-settings.service.js';
import { policyOf } from './policy.js';

@PeopleController('bot-settings', 'policy and machines')
export class BotSettingsController {
  constructor(
    private readonly database: Database,
    private readonly settings: BotSettingsService,
  ) {}

  @Get()
  @Endpoint({ summary: "Read the organisation's bot settings", returns: BotSettingsView })
  async read(@CurrentPerson() person: Person): Promise<BotSettingsView> {
    return botSettingsView(await policyOf(this.database, person.organisationId));
  }

  @Patch()
  @SafetyCall('capabilities')
  @AdminOnly()
  @Endpoint({ summary: 'Change them, all or nothing (admin)', returns: BotSettingsView })
  async update(@CurrentPerson() admin: Person, @Body() patch: UpdateBotSettings): Promise<BotSettingsView> {
    requireSomeField(patch);
    const change = { ...patch.capabilities, ...patch.agentRuns };
    return botSettingsView(await this.database.transaction((tx) => this.settings.update(tx, admin, change)));
  }
}
