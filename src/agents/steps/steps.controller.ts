import { Get, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import { Person } from '../../people/identity/access/person.js';
import { Database } from '../../platform/database/database.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { mapPage, Page, pageOf, PageQuery } from '../../platform/paging.js';
import { stepView, StepView } from './step.dto.js';
import { StepsService } from './steps.service.js';

@PeopleController('agent-runs/:id/steps', 'agent runs')
export class StepsController {
  constructor(
    private readonly database: Database,
    private readonly steps: StepsService,
  ) {}

  @Get()
  @Endpoint({ summary: "List a run's steps, oldest first", returns: pageOf(StepView) })
  async list(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() query: PageQuery,
  ): Promise<Page<StepView>> {
    return mapPage(await this.steps.list(this.database, person, id, query), stepView);
  }
}
