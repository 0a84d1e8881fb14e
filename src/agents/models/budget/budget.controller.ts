import { Body, Get, Patch } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { AdminOnly } from '../../../people/identity/access/scope.guard.js';
import { Database } from '../../../platform/database/database.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { requireSomeField } from '../../../platform/input/input.pipe.js';
import { SafetyCall } from '../../../platform/throttling/safety-call.js';
import { BudgetView, UpdateBudget } from './budget.dto.js';
import { BudgetService } from './budget.service.js';

@PeopleController('admin/budget', 'models')
@AdminOnly()
export class BudgetController {
  constructor(
    private readonly database: Database,
    private readonly budget: BudgetService,
  ) {}

  @Get()
  @Endpoint({ summary: "Read the caps on model spend, and this month's spend (admin)", returns: BudgetView })
  read(@CurrentPerson() admin: Person): Promise<BudgetView> {
    return this.budget.read(this.database, admin);
  }

  @Patch()
  @SafetyCall()
  @Endpoint({ summary: 'Change the caps on model spend (admin)', returns: BudgetView })
  update(@CurrentPerson() admin: Person, @Body() patch: UpdateBudget): Promise<BudgetView> {
    requireSomeField(patch);
    return this.database.transaction((tx) => this.budget.update(tx, admin, patch));
  }
}
