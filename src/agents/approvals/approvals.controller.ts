import { Body, ExecutionContext, Get, NestInterceptor, Post, Query, UseInterceptors } from '@nestjs/common';
import type { Response } from 'express';
import { map } from 'rxjs';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Database } from '../../platform/database/database.js';
import { stringifyExact } from '../../platform/exact-json.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { Claim, IdempotencyKey } from '../../platform/idempotency/claim.js';
import { Idempotency } from '../../platform/idempotency/idempotency.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { Page, pageOf } from '../../platform/paging.js';
import { ApprovalQuery, ApprovalView, approvalView, approvalViews, Decision } from './approval.dto.js';
import { Approval } from './approval.entity.js';
import { ApprovalsService } from './approvals.service.js';

/** What a person approves must be what the tool gets, digit for digit. */
const EXACT_NUMBERS: NestInterceptor = {
  intercept: (context: ExecutionContext, next) =>
    next.handle().pipe(
      map((answer) => {
        context.switchToHttp().getResponse<Response>().type('json');
        return stringifyExact(answer);
      }),
    ),
};

@PeopleController('approvals', 'approvals')
@UseInterceptors(EXACT_NUMBERS)
export class ApprovalsController {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly approvals: ApprovalsService,
  ) {}

  @Get()
  @Endpoint({ summary: 'List the approvals that you can see, newest first', returns: pageOf(ApprovalView) })
  async list(@CurrentPerson() person: Person, @Query() query: ApprovalQuery): Promise<Page<ApprovalView>> {
    const page = await this.approvals.list(this.database, person, query);
    return { ...page, data: await approvalViews(this.database, page.data, person.id) };
  }

  @Get(':id')
  @Endpoint({ summary: 'Read an approval', returns: ApprovalView })
  async read(@CurrentPerson() person: Person, @PathId() id: string): Promise<ApprovalView> {
    return approvalView(this.database, await this.approvals.find(this.database, person, id), person.id);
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
    const decision = { approvalId: id, ...input };
    return this.idempotency.once(
      claim,
      async (tx) => approvalView(tx, await this.approvals.decide(tx, person, decision), person.id),
      {
        receiptOf: () => ({ id }),
        // A decision is final, so the approval is still as the first answer had it, less any text that was erased.
        replay: async (tx) => approvalView(tx, await readRow(tx, Approval, id), person.id),
      },
    );
  }
}
