import { setTimeout as sleep } from 'node:timers/promises';
import { SetMap } from '../collections.js';
import { Database } from '../database/database.js';
import { isOutage } from '../database/failures.js';
import { Log } from '../log.js';
import { LeasedLane, LEASE_SECONDS, RELEASE_LANE, RENEW_LEASES } from './lanes.sql.js';
import { Lease, LeaseLost } from './lease.js';
import { AT_ONCE, WorkOptions } from './work-kind.js';

const BEAT_MS = 1000;
/** Most turns are over before this, and cost no renewal. */
const RENEW_AFTER_MS = 5000;
/** A node that cannot renew a lease stops its work a little before another node may begin it. */
const GIVE_UP_AFTER_MS = LEASE_SECONDS * 1000 - 2 * BEAT_MS;

/** Renews all of this node's leases in one statement, and interrupts the turns whose lease is lost. */
export class Heartbeat {
  private readonly renewedAt = new Map<Lease, number>();
  private timer?: NodeJS.Timeout;
  private isRenewing: boolean = false;

  constructor(private readonly database: Database) {}

  keep(lease: Lease): void {
    this.renewedAt.set(lease, performance.now());
    this.timer ??= setInterval(() => this.beat(), BEAT_MS).unref();
  }

  forget(lease: Lease): void {
    this.renewedAt.delete(lease);
  }

  private beat(): void {
    for (const lease of this.olderThan(GIVE_UP_AFTER_MS)) this.lose(lease);
    const leases = this.olderThan(RENEW_AFTER_MS);
    if (leases.length === 0 || this.isRenewing) return;
    this.isRenewing = true;
    void this.renew(leases)
      // The next beat tries again, and the loop that leases lanes reports the outage.
      .catch(() => undefined)
      .finally(() => (this.isRenewing = false));
  }

  private async renew(leases: Lease[]): Promise<void> {
    const sentAt = performance.now();
    const rows = await this.database.run(RENEW_LEASES, [leases.map(({ id }) => id)]);
    const held = new Map(rows.map(({ leaseId, isRenewed }) => [leaseId, isRenewed]));
    for (const lease of leases.filter((lease) => this.renewedAt.has(lease))) {
      if (!held.has(lease.id)) this.lose(lease);
      else if (held.get(lease.id)) this.renewedAt.set(lease, sentAt);
    }
  }

  private olderThan(ms: number): Lease[] {
    const before = performance.now() - ms;
    return [...this.renewedAt].filter(([, at]) => at < before).map(([lease]) => lease);
  }

  private lose(lease: Lease): void {
    this.forget(lease);
    lease.interrupt(new LeaseLost());
  }
}

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;

interface Turn {
  lease: Lease;
  graceMs: number;
  ended: Promise<void>;
}

interface TurnEnd {
  dueAt: Date | null;
  failedAttempts: number;
}

/** The turns that this node is taking, each from the lease of its lane to the release. */
export class Turns {
  private readonly byKind = new SetMap<string, Turn>();
  private readonly heartbeat: Heartbeat;

  constructor(
    private readonly database: Database,
    private readonly log: Log,
    private readonly onEnd: () => void,
  ) {
    this.heartbeat = new Heartbeat(database);
  }

  count(kind: string): number {
    return this.byKind.get(kind).size;
  }

  begin(lane: LeasedLane, { takeTurn, graceMs = 0 }: WorkOptions): void {
    const lease = new Lease(this.database, lane);
    this.heartbeat.keep(lease);
    const ended = this.take(lane.kind, lease, takeTurn)
      .then((outcome) => this.release(lease, outcome))
      .finally(() => {
        this.heartbeat.forget(lease);
        this.byKind.delete(lane.kind, turn);
        this.onEnd();
      });
    const turn: Turn = { lease, graceMs, ended };
    this.byKind.add(lane.kind, turn);
  }

  async stop(): Promise<void> {
    await Promise.all(
      this.byKind.values().map(async ({ lease, graceMs, ended }) => {
        const cutOff = setTimeout(() => lease.interrupt(), graceMs);
        await ended;
        clearTimeout(cutOff);
      }),
    );
  }

  private async take(kind: string, lease: Lease, takeTurn: WorkOptions['takeTurn']): Promise<TurnEnd> {
    const { key, attempt, signal } = lease;
    try {
      const dueAt = await takeTurn(lease);
      if (!signal.aborted) return { dueAt: dueAt ?? null, failedAttempts: 0 };
    } catch (error) {
      if (!signal.aborted) {
        this.log.warn('Background work failed, and will be tried again', error, { kind, key, attempt });
        const waitMs = Math.min(FIRST_RETRY_MS * 2 ** (attempt - 1), LONGEST_RETRY_MS);
        return { dueAt: new Date(Date.now() + waitMs), failedAttempts: attempt };
      }
    }
    // An interrupted turn has neither failed nor finished, however it ended.
    return { dueAt: AT_ONCE, failedAttempts: attempt - 1 };
  }

  /** Keeps trying through an outage, so that the lane need not wait for its lease to run out. */
  private async release(lease: Lease, { dueAt, failedAttempts }: TurnEnd): Promise<void> {
    for (;;) {
      try {
        await this.database.run(RELEASE_LANE, [lease.id, dueAt, failedAttempts]);
        return;
      } catch (error) {
        if (lease.signal.aborted || !isOutage(error))
          return this.log.warn('A lane waits for its lease to run out', error);
        await sleep(FIRST_RETRY_MS);
      }
    }
  }
}
