import { Body, Get, Post, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { type Claim, IdempotencyKey } from '../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { Page, pageOf } from '../../platform/paging.js';
import { ApprovalQuery, ApprovalView, Decision } from './approval.dto.js';
import { DecidingService } from './deciding.service.js';

@PeopleController('approvals', 'approvals')
export class ApprovalsController {
  constructor(private readonly deciding: DecidingService) {}

  @Get()
  @Endpoint({ summary: 'List the approvals that you can see, newest first', returns: pageOf(ApprovalView) })
  list(@CurrentPerson() person: Person, @Query() query: ApprovalQuery): Promise<Page<ApprovalView>> {
    return this.deciding.list(person, query);
  }

  @Get(':id')
  @Endpoint({ summary: 'Read an approval', returns: ApprovalView })
  read(@CurrentPerson() person: Person, @PathId() id: string): Promise<ApprovalView> {
    return this.deciding.read(person, id);
  }

  @Post(':id/decision')
  @Endpoint({
    summary: 'Approve or deny, as an approver',
    returns: ApprovalView,
    idempotent: true,
    errors: { 409: 'It is decided already, or its machine no longer allows it.', 410: 'It has expired.' },
  })
  decide(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() input: Decision,
    @IdempotencyKey() claim?: Claim,
  ): Promise<ApprovalView> {
    return this.deciding.decide(person, id, input, claim);
  }
}
