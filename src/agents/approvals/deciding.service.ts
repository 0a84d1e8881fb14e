import { Injectable } from '@nestjs/common';
import { ArrayContains, SelectQueryBuilder } from 'typeorm';
import { Machine } from '../../bots/settings/machine.entity.js';
import { Person } from '../../people/identity/access/person.js';
import { Database } from '../../platform/database/database.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, conflict, forbidden, found } from '../../platform/errors.js';
import { Claim } from '../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../platform/idempotency/idempotency.js';
import { Page, readPage } from '../../platform/paging.js';
import { ApprovalLifecycle } from './approval-lifecycle.js';
import { ApprovalQuery, ApprovalView, approvalViews, Decision } from './approval.dto.js';
import { Approval } from './approval.entity.js';
import { verdictOf } from './machine-rule.js';

/** Those in the person's conversations, and those put to them as a bot's owner. */
function approvalsSeenBy(
  { manager }: Queryable,
  { organisationId, userId }: Person,
): SelectQueryBuilder<Approval> {
  const isMember =
    'EXISTS (SELECT FROM members WHERE conversation_id = approval.conversation_id AND member_id = :userId)';
  const isAskedOwner = 'approval.is_for_owner AND :userId = ANY (approval.approver_ids)';
  return manager
    .createQueryBuilder(Approval, 'approval')
    .where({ organisationId })
    .andWhere(`(${isMember} OR ${isAskedOwner})`, { userId });
}

async function viewOf(db: Queryable, approval: Approval): Promise<ApprovalView> {
  return (await approvalViews(db, [approval]))[0] as ApprovalView;
}

/** The ceiling may have come down while the question waited. */
async function requireMachineAllows(tx: Tx, { machineId, organisationId }: Approval): Promise<void> {
  if (!machineId) return;
  const machine = await tx.manager.findOneBy(Machine, { id: machineId });
  if (!machine || (await verdictOf(tx, organisationId, machine))?.status === 'denied') {
    throw conflict('The machine is removed or no longer allows local execution, so this can only be denied.');
  }
}

@Injectable()
export class DecidingService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly lifecycle: ApprovalLifecycle,
  ) {}

  async list(person: Person, query: ApprovalQuery): Promise<Page<ApprovalView>> {
    const rows = approvalsSeenBy(this.database, person);
    const { status, conversationId, mine } = query;
    if (status) rows.andWhere({ status });
    if (conversationId) rows.andWhere({ conversationId });
    if (mine) rows.andWhere({ approverIds: ArrayContains([person.userId]) });
    const page = await readPage(rows, query, 'newest first');
    return { ...page, data: await approvalViews(this.database, page.data) };
  }

  async read(person: Person, id: string): Promise<ApprovalView> {
    return viewOf(
      this.database,
      found(await approvalsSeenBy(this.database, person).andWhere({ id }).getOne(), 'approval'),
    );
  }

  decide(person: Person, id: string, { decision, comment }: Decision, claim?: Claim): Promise<ApprovalView> {
    return this.idempotency.once(claim, async (tx) => {
      const seen = approvalsSeenBy(tx, person).andWhere({ id });
      const approval = found(await seen.setLock('for_no_key_update').getOne(), 'approval');
      const { status, approverIds, expiresAt } = approval;
      if (!approverIds.includes(person.userId)) throw forbidden('Only an approver may decide this.');
      if (status === 'approved' || status === 'denied') throw conflict(`This is ${status} already.`);
      if (status === 'expired' || expiresAt <= new Date())
        throw new ApiError('expired', 'This approval has expired.');
      if (decision === 'approve') await requireMachineAllows(tx, approval);
      await this.lifecycle.end(tx, approval, {
        status: decision === 'approve' ? 'approved' : 'denied',
        decidedByUserId: person.userId,
        comment,
      });
      return viewOf(tx, approval);
    });
  }
}
