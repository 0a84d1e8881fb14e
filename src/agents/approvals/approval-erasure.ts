import { Injectable } from '@nestjs/common';
import { ArrayContains, IsNull, Not } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { ApprovalLifecycle } from './approval-lifecycle.js';
import { Approval } from './approval.entity.js';

/** Erases what approvals hold of a deleted message or an erased person. */
@Injectable()
export class ApprovalErasure {
  constructor(lifecycle: ApprovalLifecycle, hooks: Hooks) {
    hooks.on('personErased', 'approvals', async (tx, { userId, organisationId }) => {
      await tx.manager.update(Approval, { organisationId, decidedByUserId: userId }, { comment: null });
      const onTheirMachines = {
        organisationId,
        approverIds: ArrayContains([userId]),
        machineName: Not(IsNull()),
      };
      await tx.manager.update(Approval, onTheirMachines, { machineName: '' });
    });
    hooks.on('messageDeleted', 'approvals', async (tx, { conversationId, card }) => {
      if (card?.type === 'agent_run')
        await tx.manager.update(Approval, { conversationId, agentRunId: card.id }, { toolCall: null });
      if (card?.type !== 'approval') return;
      // Nobody should approve what they can no longer read.
      await lifecycle.expirePending(tx, { id: card.id });
      await tx.manager.update(
        Approval,
        { id: card.id },
        { title: '', description: '', toolCall: null, comment: null },
      );
    });
  }
}
