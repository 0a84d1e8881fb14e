import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { Approval } from '../approvals/approval.entity.js';
import { Step } from './step.entity.js';
import { readRow } from '../../platform/database/row-statements.js';

/** Erases what steps have copied from a deleted message or an erased person. */
@Injectable()
export class StepErasure {
  constructor(hooks: Hooks) {
    hooks.on('personErased', 'steps', async (tx, { userId: decidedByUserId, organisationId }) => {
      // The step of a denied call quotes the comment of whoever denied it.
      const denials = await tx.manager.find(Approval, {
        select: { id: true, agentRunId: true },
        where: { organisationId, decidedByUserId, status: 'denied' },
      });
      const quoting = {
        runId: Any(denials.map(({ agentRunId }) => agentRunId)),
        approvalId: Any(denials.map(({ id }) => id)),
      };
      await tx.manager.update(Step, quoting, { output: null });
    });
    hooks.on('messageDeleted', 'steps', async (tx, { card }) => {
      if (card?.type === 'agent_run') await tx.manager.delete(Step, { runId: card.id });
      if (card?.type !== 'approval') return;
      // The step that waited for an approval holds the arguments that its card showed.
      const { agentRunId: runId } = await readRow(tx, Approval, card.id);
      if (runId) await tx.manager.update(Step, { runId, approvalId: card.id }, { input: null, output: null });
    });
  }
}
