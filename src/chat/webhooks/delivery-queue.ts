import { Injectable } from '@nestjs/common';
import { Hooks } from '../../hooks/hooks.js';
import { Database } from '../../platform/database/database.js';
import { newId } from '../../platform/database/row.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { Chores } from '../../platform/lifecycle/chores.js';
import { Signals } from '../../platform/signals/signals.js';
import {
  CLAIM_LANES,
  DueDelivery,
  ENQUEUE,
  Lease,
  NEXT_IN_LANE,
  RECORD_ATTEMPT,
  RELEASE_LANE,
  REQUEUE,
} from './delivery-queue.sql.js';
import { Delivery, DeliveryLane } from './delivery.entity.js';
import { retryDelaySeconds } from './retry-schedule.js';

const TOPIC = 'deliveries';
const MOST_LANES_PER_BOT = 8;
/** Longer than a turn and its last attempt together, so it is never renewed. A crashed node's work waits this long. */
const LEASE_SECONDS = 20;

export interface Attempt {
  isDelivered: boolean;
  durationMs: number;
  responseStatus?: number;
  retryAfter?: string;
  error?: string;
}

type Selection = Pick<Delivery, 'botId'> & Partial<Pick<Delivery, 'id' | 'conversationId'>>;

/** The deliveries that wait, kept in the database so that a crash loses none. */
@Injectable()
export class DeliveryQueue {
  constructor(
    private readonly database: Database,
    private readonly signals: Signals,
    hooks: Hooks,
    chores: Chores,
  ) {
    hooks.on('webhookEventsLogged', async (tx, { entries }) => {
      await tx.run(ENQUEUE, [
        entries.map(() => newId()),
        entries.map(({ botId }) => botId),
        entries.map(({ seq }) => seq),
        entries.map(({ eventId }) => eventId),
      ]);
      this.announce(tx);
    });
    hooks.on('botStopped', (tx, { botId }) => this.cancel(tx, { botId }));
    hooks.on('webhookEnded', (tx, { botId }) => this.cancel(tx, { botId }));
    hooks.on('memberLeft', async (tx, { conversationId, member }) => {
      if (member.type === 'bot') await this.cancel(tx, { botId: member.id, conversationId });
    });
    chores.prune('deliveries', "created_at < now() - interval '7 days'");
  }

  /** Called when a lane may have fallen due. */
  onWork(listener: () => void): void {
    this.signals.on(TOPIC, listener);
    this.signals.onGap(listener);
  }

  async requeue(tx: Tx, deliveryId: string): Promise<void> {
    await tx.run(REQUEUE, [deliveryId]);
    this.announce(tx);
  }

  async cancel({ manager }: Queryable, selection: Selection): Promise<void> {
    await manager.update(Delivery, { ...selection, state: 'pending' }, { state: 'cancelled' });
  }

  async claim(mostLanes: number): Promise<{ leases: Lease[]; nextDueInMs: number }> {
    const [row] = await this.database.run(CLAIM_LANES, [MOST_LANES_PER_BOT, mostLanes, LEASE_SECONDS]);
    return { leases: row?.leases ?? [], nextDueInMs: row?.nextDueInMs ?? Infinity };
  }

  async next(lease: Lease): Promise<DueDelivery | undefined> {
    const { botId, conversationId, leaseId } = lease;
    const [delivery] = await this.database.run(NEXT_IN_LANE, [botId, conversationId, leaseId]);
    if (!delivery || delivery.isWanted) return delivery;
    await this.cancel(this.database, { botId, id: delivery.id });
    return undefined;
  }

  async record({ id, attempts }: DueDelivery, attempt: Attempt): Promise<void> {
    const { isDelivered, retryAfter, responseStatus, durationMs, error } = attempt;
    const delay = isDelivered ? undefined : retryDelaySeconds(attempts + 1, retryAfter);
    const afterFailure = delay === undefined ? 'failed' : 'pending';
    const state = isDelivered ? 'delivered' : afterFailure;
    await this.database.run(RECORD_ATTEMPT, [id, state, delay, responseStatus, durationMs, error]);
  }

  release(lease: Lease): Promise<void> {
    return this.database.transaction(async (tx) => {
      // Locks first and looks afterwards, to see the deliveries of a writer that the lock waited for.
      if (!(await tx.lock(DeliveryLane, lease))) return;
      const [stillOpen] = await tx.run(RELEASE_LANE, [lease.botId, lease.conversationId]);
      if (stillOpen) this.announce(tx);
    });
  }

  private announce(tx: Tx): void {
    this.signals.sendAfterCommit(tx, TOPIC, 'due');
  }
}
