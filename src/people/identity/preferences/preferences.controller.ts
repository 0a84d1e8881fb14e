import { Body, Get, Patch } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { requireSomeField } from '../../../platform/input/input.pipe.js';
import { CurrentPerson, PeopleController } from '../access/people-controller.js';
import type { Person } from '../access/person.js';
import { PreferencesView, preferencesView, UpdatePreferences } from './preferences.dto.js';
import { PreferencesService } from './preferences.service.js';

@PeopleController('me/preferences', 'people')
export class PreferencesController {
  constructor(
    private readonly database: Database,
    private readonly preferences: PreferencesService,
  ) {}

  @Get()
  @Endpoint({ summary: 'Your language, and what you get mail about', returns: PreferencesView })
  async read(@CurrentPerson() person: Person): Promise<PreferencesView> {
    return preferencesView(await this.preferences.read(this.database, person));
  }

  @Patch()
  @Endpoint({ summary: 'Change your preferences', returns: PreferencesView })
  async update(@CurrentPerson() person: Person, @Body() patch: UpdatePreferences): Promise<PreferencesView> {
    requireSomeField(patch);
    return preferencesView(
      await this.database.transaction((tx) => this.preferences.update(tx, person, patch)),
    );
  }
}
