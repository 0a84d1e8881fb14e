import { Body, Get, Patch } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { AdminOnly } from '../../people/identity/access/scope.guard.js';
import { Database } from '../../platform/database/database.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { RetentionView, UpdateRetention } from './retention.dto.js';
import { RetentionService } from './retention.service.js';

@PeopleController('admin/retention', 'administration')
export class RetentionController {
  constructor(
    private readonly database: Database,
    private readonly retention: RetentionService,
  ) {}

  @Get()
  @AdminOnly()
  @Endpoint({ summary: 'Read how long messages are kept (admin)', returns: RetentionView })
  read(@CurrentPerson() admin: Person): Promise<RetentionView> {
    return this.retention.read(this.database, admin.organisationId);
  }

  @Patch()
  @AdminOnly()
  @Endpoint({
    summary: 'Set how long messages are kept (admin)',
    description:
      'Older messages are erased in the background, as a delete erases them. That cannot be undone.',
    returns: RetentionView,
  })
  update(@CurrentPerson() admin: Person, @Body() retention: UpdateRetention): Promise<RetentionView> {
    return this.database.transaction((tx) => this.retention.update(tx, admin, retention));
  }
}
