import { Injectable } from '@nestjs/common';
import { HookFacts } from '../../hooks/hook-facts.js';
import { Hooks } from '../../hooks/hooks.js';
import { Tx } from '../../platform/database/transaction.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { LeasedWork } from '../../platform/leased-work/leased-work.js';
import { WakeUp, WorkKind } from '../../platform/leased-work/work-kind.js';
import { GRACE_MS } from '../../platform/shutdown.js';
import { Bridge } from '../bridge.entity.js';
import { moveMirrors } from '../mirrors/mirrors.js';
import { ChatPlace } from '../platform.js';
import { Courier, Queues } from './courier.js';
import { OutboxEntry, Queued } from './outbox-entry.entity.js';
import { ChatKey, QUEUE_IN_CHAT, QUEUE_MESSAGES, WAITING_CHATS } from './outbox.sql.js';

/** A chat writes about once a second, so a bridge stays under Telegram's 30 a second. */
const LIMITS = { lanesPerNode: 10_000, lanesPerOwner: 25, graceMs: GRACE_MS };

/** A lane is its bridge's, so one bridge's trouble delays no other. */
export function laneOf({ bridgeId, chatId }: ChatKey): WakeUp {
  return { key: `${bridgeId} ${chatId}`, owner: bridgeId };
}

export function chatOf(lane: string): ChatKey {
  const space = lane.indexOf(' ');
  return { bridgeId: lane.slice(0, space), chatId: lane.slice(space + 1) };
}

/** What each chat has yet to be shown. It is written in the transaction of the change, so no crash loses any. */
@Injectable()
export class Outbox implements Queues {
  private readonly lanes: WorkKind;

  constructor(courier: Courier, work: LeasedWork, hooks: Hooks) {
    const takeTurn = (lease: Lease): Promise<Date | null> => courier.takeTurn(lease, chatOf(lease.key), this);
    this.lanes = work.define('bridge outbox', { ...LIMITS, takeTurn });
    hooks.on('mirroredMessagesChanged', 'outbox', (tx, { messages }) => this.queue(tx, messages));
    hooks.on('approvalEnded', 'outbox', (tx, message) => this.queue(tx, [message]));
    hooks.on('approvalReminded', 'outbox', async (tx, message) => {
      await this.queue(tx, [message]);
      await tx.manager.update(OutboxEntry, { messageId: message.id }, { isReminder: true });
    });
    hooks.on('personErased', 'outbox', (tx, { userId }) =>
      tx.manager.delete(OutboxEntry, { approverId: userId }),
    );
    hooks.on('backupRestored', 'outbox', (tx) => tx.manager.deleteAll(OutboxEntry));
  }

  tell(tx: Tx, { id: bridgeId }: Bridge, { chatId, threadId }: ChatPlace, notice: string): Promise<void> {
    return this.queueIn(tx, { bridgeId, chatId }, { notice, threadId });
  }

  /** Goes on with what waited during a pause. */
  async resume(tx: Tx, { id }: Bridge): Promise<void> {
    for (const chat of await tx.run(WAITING_CHATS, [id])) this.lanes.wake(tx, laneOf(chat));
  }

  async queueIn(tx: Tx, chat: ChatKey, { messageId, notice, threadId, approverId }: Queued): Promise<void> {
    const what = [messageId, notice, threadId, approverId].map((value) => value ?? null);
    await tx.run(QUEUE_IN_CHAT, [chat.bridgeId, chat.chatId, ...what]);
    this.lanes.wake(tx, laneOf(chat));
  }

  /** A group has a new id. What it was yet to be shown goes there, in its order. */
  async move(tx: Tx, { bridgeId, chatId }: ChatKey, to: string): Promise<void> {
    await tx.lockName(`move ${bridgeId} ${chatId}`);
    await moveMirrors(tx, bridgeId, chatId, to);
    const waiting = await tx.manager.find(OutboxEntry, {
      where: { bridgeId, chatId },
      order: { position: 'ASC' },
    });
    for (const { messageId, notice } of waiting)
      await this.queueIn(tx, { bridgeId, chatId: to }, { messageId, notice });
    await tx.manager.remove(waiting);
  }

  private async queue(tx: Tx, messages: HookFacts['mirroredMessagesChanged']['messages']): Promise<void> {
    const values = [
      messages.map(({ id }) => id),
      messages.map(({ conversationId }) => conversationId),
      messages.map(({ isDeleted }) => isDeleted === true),
    ];
    for (const chat of await tx.run(QUEUE_MESSAGES, values)) this.lanes.wake(tx, laneOf(chat));
  }
}
