import { Injectable } from '@nestjs/common';
import { ArrayContains, FindOptionsWhere, In, IsNull, JsonContains, Not } from 'typeorm';
import { Bot } from '../../bots/registry/bot.entity.js';
import { hasMember } from '../../chat/conversations/conversation-access.js';
import { ConversationEvents } from '../../chat/conversations/conversation-events.js';
import { Hooks } from '../../hooks/hooks.js';
import { audit } from '../../people/audit/audit.js';
import { NoticeFacts } from '../../people/notifications/notices.js';
import { NotificationsService } from '../../people/notifications/notifications.service.js';
import { systemActor } from '../../platform/actor.js';
import { Database } from '../../platform/database/database.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Tx } from '../../platform/database/transaction.js';
import { Chores } from '../../platform/leased-work/chores.js';
import { LiveUpdates } from '../../platform/signals/live-updates.js';
import { Approval } from './approval.entity.js';
import { lockApprovers, Resolution, whoCanDecide } from './approvers.js';

const EXPIRY_CHECK_MS = 1000;
const EXPIRY_CHUNK = 100;
/** Each reminder comes when the wait is this many times as long as at the last: after 15 minutes, 1, 4 and 16 hours. */
const REMINDER_GROWTH = 4;

function lockPending(tx: Tx, which: FindOptionsWhere<Approval>): Promise<Approval[]> {
  return tx.manager.find(Approval, {
    where: { ...which, status: 'pending' },
    order: { id: 'ASC' },
    lock: { mode: 'for_no_key_update' },
  });
}

/** An approval is pending until one verdict ends it for good. Its words go with their message or their person. */
@Injectable()
export class ApprovalLifecycle {
  constructor(
    private readonly database: Database,
    private readonly events: ConversationEvents,
    private readonly live: LiveUpdates,
    private readonly notifications: NotificationsService,
    private readonly hooks: Hooks,
    chores: Chores,
  ) {
    chores.every(EXPIRY_CHECK_MS, 'expire approvals', () => this.expireOrRemind());
    hooks.on('runEnded', 'approvals', (tx, { runId, conversationId }) =>
      this.expirePending(tx, { conversationId, agentRunId: runId }),
    );
    hooks.on('backupRestored', 'approvals', (tx) => this.expirePending(tx, {}));
    hooks.on('botsStopped', 'approvals', (tx, { botIds }) => this.expirePending(tx, { botId: In(botIds) }));
    hooks.on('botHandedOver', 'approvals', (tx, { botId }) =>
      this.expirePending(tx, { botId, isAppointed: true }),
    );
    hooks.on('memberLeft', 'approvals', (tx, { conversationId, member }) =>
      member.type === 'bot'
        ? this.expirePending(tx, { conversationId, botId: member.id })
        : this.expireUndecidable(tx, member.id, { conversationId }),
    );
    hooks.on('personDeactivated', 'approvals', async (tx, { userId, actor }) => {
      await lockApprovers(tx, [userId]);
      await this.expireUndecidable(tx, userId, { organisationId: actor.organisationId });
    });
    hooks.on('accountConnected', 'approvals', async (tx, { serverId, person }) => {
      await lockApprovers(tx, [person.id]);
      const asking = {
        approverIds: ArrayContains([person.id]),
        toolCall: JsonContains({ connectServerId: serverId }),
      };
      for (const approval of await lockPending(tx, asking))
        await this.end(tx, approval, { status: 'approved', decidedBy: person });
    });
    hooks.on('conversationArchived', 'approvals', (tx, { conversationId }) =>
      this.expirePending(tx, { conversationId }),
    );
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
      await this.expirePending(tx, { id: card.id });
      await tx.manager.update(
        Approval,
        { id: card.id },
        { title: '', description: '', toolCall: null, comment: null },
      );
    });
  }

  /** `approval` is pending and locked. */
  async end(tx: Tx, approval: Approval, { status, decidedBy, comment }: Resolution): Promise<void> {
    const { id, organisationId, conversationId } = approval;
    const actor = decidedBy ?? systemActor(organisationId);
    await tx.update(approval, {
      status,
      decidedByUserId: actor.id,
      comment: comment || null,
      decidedAt: new Date(),
    });
    await audit(tx, actor, `approval.${status}`, id, {
      status: { from: 'pending', to: status },
    });
    const data = {
      approval_id: id,
      agent_run_id: approval.agentRunId ?? '',
      status,
      comment: approval.comment ?? '',
    };
    await this.events.tellBot(tx, approval.botId, {
      type: 'APPROVAL_DECIDED',
      conversationId,
      messageId: approval.messageId ?? undefined,
      actorId: actor.id,
      data,
    });
    await this.show(tx, approval);
    if (approval.messageId)
      await this.hooks.run(tx, 'approvalEnded', { id: approval.messageId, conversationId });
    if (approval.toolCall)
      await this.hooks.run(tx, 'toolCallDecided', { runId: approval.agentRunId as string });
  }

  async show(tx: Tx, { id, conversationId, isAppointed, approverIds }: Approval): Promise<void> {
    this.live.publish(tx, { event: 'approval.updated', id, to: { conversationId } });
    for (const userId of isAppointed ? approverIds : [])
      if (!(await hasMember(tx, conversationId, userId)))
        this.live.publish(tx, { event: 'approval.updated', id, to: { userId } });
  }

  /** Tells each approver who can still decide. */
  async tell(tx: Tx, approval: Approval, facts: NoticeFacts['approval_pending']): Promise<void> {
    const { id: targetId, botId, conversationId } = approval;
    const notice = { type: 'approval_pending', facts, botId, conversationId, targetId } as const;
    await this.notifications.notify(tx, await whoCanDecide(tx, approval), notice);
  }

  async expirePending(tx: Tx, which: FindOptionsWhere<Approval>): Promise<void> {
    for (const approval of await lockPending(tx, which)) await this.end(tx, approval, { status: 'expired' });
  }

  /** Nobody should approve what they can no longer read. */
  async eraseToolCall(tx: Tx, id: string): Promise<void> {
    await this.expirePending(tx, { id });
    const approval = await readRow(tx, Approval, id);
    await tx.update(approval, { toolCall: null });
    await this.show(tx, approval);
  }

  /** The approval is locked first, so of two approvers who go at once, the second sees that the first has gone. */
  private async expireUndecidable(
    tx: Tx,
    goneUserId: string,
    which: FindOptionsWhere<Approval>,
  ): Promise<void> {
    for (const approval of await lockPending(tx, { ...which, approverIds: ArrayContains([goneUserId]) }))
      if ((await whoCanDecide(tx, approval)).length === 0)
        await this.end(tx, approval, { status: 'expired' });
  }

  private expireOrRemind(): Promise<boolean> {
    return this.database.transaction(async (tx) => {
      const due = await tx.manager
        .createQueryBuilder(Approval, 'approval')
        .where("approval.status = 'pending' AND (approval.expiresAt <= now() OR approval.remindAt <= now())")
        .limit(EXPIRY_CHUNK)
        .setLock('for_no_key_update')
        .setOnLocked('skip_locked')
        .getMany();
      for (const approval of due) {
        const { remindAt, expiresAt } = approval;
        const isReminder = remindAt && remindAt < expiresAt && expiresAt > new Date();
        await (isReminder ? this.remind(tx, approval) : this.end(tx, approval, { status: 'expired' }));
      }
      return due.length === EXPIRY_CHUNK;
    });
  }

  private async remind(tx: Tx, approval: Approval): Promise<void> {
    const askedAt = approval.createdAt.getTime();
    await tx.update(approval, { remindAt: new Date(askedAt + REMINDER_GROWTH * (Date.now() - askedAt)) });
    const { name: botName } = await readRow(tx, Bot, approval.botId);
    await this.tell(tx, approval, { botName, isReminder: true });
    const { messageId: id, conversationId } = approval;
    if (id) await this.hooks.run(tx, 'approvalReminded', { id, conversationId });
  }
}
