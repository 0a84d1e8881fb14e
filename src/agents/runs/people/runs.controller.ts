import { Get, Post, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { AdminOnly } from '../../../people/identity/access/scope.guard.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../../platform/paging.js';
import { RunView } from './run.dto.js';
import { RunsService } from './runs.service.js';

@PeopleController('', 'agent runs')
export class RunsController {
  constructor(private readonly runs: RunsService) {}

  @Get('agent-runs/:id')
  @Endpoint({ summary: 'Read a run in your conversation, or of your bot', returns: RunView })
  read(@CurrentPerson() person: Person, @PathId() id: string): Promise<RunView> {
    return this.runs.read(person, id);
  }

  @Post('agent-runs/:id/stop')
  @Endpoint({
    summary: 'Stop a run in your conversation, or of your bot',
    returns: RunView,
    errors: { 409: 'The run has ended in another way.' },
  })
  stop(@CurrentPerson() person: Person, @PathId() id: string): Promise<RunView> {
    return this.runs.stop(person, id);
  }

  @Get('bots/:id/runs')
  @Endpoint({ summary: 'List the runs of a bot that you own, newest first', returns: pageOf(RunView) })
  listAsOwner(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() query: PageQuery,
  ): Promise<Page<RunView>> {
    return this.runs.listAsOwner(person, id, query);
  }

  @Get('admin/bots/:id/runs')
  @AdminOnly()
  @Endpoint({ summary: 'List the runs of any bot, newest first', returns: pageOf(RunView) })
  listAsAdministrator(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() query: PageQuery,
  ): Promise<Page<RunView>> {
    return this.runs.listAsAdmin(person, id, query);
  }
}
