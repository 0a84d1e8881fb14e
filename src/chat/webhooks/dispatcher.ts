import { Injectable, OnModuleDestroy } from '@nestjs/common';
import { Chores } from '../../platform/lifecycle/chores.js';
import { Shutdown } from '../../platform/lifecycle/shutdown.js';
import { Log } from '../../platform/log.js';
import { Metrics } from '../../platform/operations/metrics.js';
import { Bell } from '../../platform/signals/bell.js';
import { Courier } from './courier.js';
import { DeliveryQueue } from './delivery-queue.js';
import { Lease } from './delivery-queue.sql.js';

const MOST_LANES_PER_NODE = 1000;
/** After this a busy lane starts no new attempt, and makes way for its bot's other conversations. */
const TURN_MS = 1000;
/** Finds lost hints and the leases of crashed nodes. An idle node runs one query this often. */
const RECHECK_MS = 5000;
const RESTART_MS = 1000;
const SHUTDOWN_GRACE_MS = 3000;

/** This node's share of the deliveries. A lane that waits for its receiver holds no database connection. */
@Injectable()
export class Dispatcher implements OnModuleDestroy {
  private readonly bell: Bell = new Bell();
  private readonly turns = new Map<Promise<void>, AbortController>();

  constructor(
    private readonly queue: DeliveryQueue,
    private readonly courier: Courier,
    private readonly shutdown: Shutdown,
    private readonly log: Log,
    chores: Chores,
    metrics: Metrics,
  ) {
    queue.onWork(this.bell.ring);
    shutdown.onBegin(this.bell.ring);
    chores.every(RESTART_MS, 'deliver webhooks', () => this.run());
    metrics.gauge('webhook_lanes', 'Webhook deliveries in flight.', () => this.turns.size);
  }

  /** Nest calls this last, while the database is still open, so that no lease outlives the node. */
  async onModuleDestroy(): Promise<void> {
    const cutOff = setTimeout(() => this.turns.forEach((turn) => turn.abort()), SHUTDOWN_GRACE_MS);
    await Promise.all(this.turns.keys());
    clearTimeout(cutOff);
  }

  private async run(): Promise<void> {
    while (!this.shutdown.begun) {
      const { leases, nextDueInMs } = await this.queue.claim(MOST_LANES_PER_NODE - this.turns.size);
      for (const lease of leases) this.start(lease);
      await this.bell.wait(Math.min(nextDueInMs, RECHECK_MS));
    }
  }

  private start(lease: Lease): void {
    const cutOff = new AbortController();
    const turn = this.takeTurn(lease, cutOff.signal)
      .catch((error: unknown) =>
        this.log.warn('A webhook delivery waits for its lease to end', error, { botId: lease.botId }),
      )
      .finally(() => {
        this.turns.delete(turn);
        this.bell.ring();
      });
    this.turns.set(turn, cutOff);
  }

  private async takeTurn(lease: Lease, cutOff: AbortSignal): Promise<void> {
    const endsAt = performance.now() + TURN_MS;
    while (!this.shutdown.begun && performance.now() < endsAt) {
      const delivery = await this.queue.next(lease);
      if (!delivery) break;
      const attempt = await this.courier.deliver(delivery, cutOff);
      // An attempt that the shutdown cut off is no failure of the receiver, and keeps its place in the order.
      if (attempt.isDelivered || !cutOff.aborted) await this.queue.record(delivery, attempt);
    }
    await this.queue.release(lease);
  }
}
