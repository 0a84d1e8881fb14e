import { Injectable } from '@nestjs/common';
import { In, IsNull } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { Tx } from '../../platform/database/transaction.js';
import { AbandonedRuns } from '../runs/abandoned-runs.js';
import { StepsService } from '../steps/steps.service.js';
import { HostedAnswer } from './hosted-answer.entity.js';
import { pendingCallOf } from './loop/pending-call.js';
import { Trigger } from './triggers/trigger.entity.js';

/** Clears away a hosted bot's work when something other than the agent loop ends it. */
@Injectable()
export class HostingEnds {
  constructor(
    private readonly steps: StepsService,
    abandoned: AbandonedRuns,
    hooks: Hooks,
  ) {
    hooks.on('runEnded', 'hosting', (tx, { runId }) => this.forget(tx, runId));
    hooks.on('hostingEnded', 'hosting', async (tx, { botId, actor }) => {
      await abandoned.cancelAll(tx, { botId, isHosted: true }, 'hosting_ended', actor.id);
      await tx.manager.delete(Trigger, { botId });
    });
    hooks.on('botsStopped', 'hosting', (tx, { botIds }) => tx.manager.delete(Trigger, { botId: In(botIds) }));
    hooks.on('memberLeft', 'hosting', (tx, { conversationId, member }) => {
      // A person's messages stay and are answered, but the routines of their bots pause.
      const theirs =
        member.type === 'bot' ? { botId: member.id } : { requesterId: member.id, messageId: IsNull() };
      return tx.manager.delete(Trigger, { conversationId, ...theirs });
    });
    hooks.on('conversationArchived', 'hosting', (tx, { conversationId }) =>
      tx.manager.delete(Trigger, { conversationId }),
    );
    hooks.on('messageDeleted', 'hosting', (tx, { messageId }) => tx.manager.delete(Trigger, { messageId }));
  }

  /** A call that still waited for its approval is known not to have run, unlike one that had begun. */
  private async forget(tx: Tx, runId: string): Promise<void> {
    const answer = await tx.manager.findOneBy(HostedAnswer, { id: runId });
    if (!answer) return;
    await tx.manager.delete(HostedAnswer, { id: runId });
    const pending = pendingCallOf(answer);
    if (pending?.call.approvalId && !pending.call.hasBegun)
      await this.steps.put(tx, answer, { ...pending.step, status: 'denied' });
  }
}
