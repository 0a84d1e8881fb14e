import { Injectable } from '@nestjs/common';
import { Hooks } from '../../hooks/hooks.js';
import { Tx } from '../../platform/database/transaction.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { LeasedWork } from '../../platform/leased-work/leased-work.js';
import { WorkKind } from '../../platform/leased-work/work-kind.js';
import { Shutdown } from '../../platform/lifecycle/shutdown.js';
import { Metrics } from '../../platform/operations/metrics.js';
import { Courier } from './courier.js';
import { DeliveryQueue } from './delivery-queue.js';
import { DeliveryLane } from './delivery-queue.sql.js';

const KIND = 'webhooks';
/** After this a busy lane starts no new attempt, and makes way for its bot's other conversations. */
const TURN_MS = 1000;

/**
 * Sends the deliveries that wait. Each bot has one lane for each conversation, and a lane sends one delivery at a
 * time, which keeps them in order on any number of nodes.
 */
@Injectable()
export class Dispatcher {
  private readonly lanes: WorkKind;

  constructor(
    private readonly queue: DeliveryQueue,
    private readonly courier: Courier,
    private readonly shutdown: Shutdown,
    work: LeasedWork,
    hooks: Hooks,
    metrics: Metrics,
  ) {
    this.lanes = work.define(KIND, {
      takeTurn: (lease) => this.takeTurn(lease),
      lanesPerNode: 1000,
      lanesPerOwner: 8,
      graceMs: 3000,
    });
    hooks.on('webhookEventsLogged', 'webhooks', async (tx, { entries }) => {
      for (const lane of await queue.enqueue(tx, entries)) this.wake(tx, lane);
    });
    metrics.gauge('webhook_lanes', 'Webhook deliveries in flight.', () => work.countTurns(KIND));
  }

  wake(tx: Tx, { botId, conversationId }: DeliveryLane): void {
    this.lanes.wake(tx, { key: `${botId} ${conversationId}`, owner: botId });
  }

  private async takeTurn(lease: Lease): Promise<Date | null> {
    const [botId, conversationId] = lease.key.split(' ') as [string, string];
    const lane = { botId, conversationId };
    const endsAt = performance.now() + TURN_MS;
    while (!this.shutdown.begun && !lease.signal.aborted && performance.now() < endsAt) {
      const delivery = await this.queue.next(lane);
      if (!delivery) break;
      const attempt = await this.courier.deliver(delivery, lease.signal);
      // An attempt that this node cut off is no failure of the receiver, and keeps its place in the order.
      if (!attempt.isDelivered && lease.signal.aborted) break;
      if (!(await this.queue.record(lease, delivery, attempt))) break;
    }
    return this.queue.nextDueAt(lane);
  }
}
