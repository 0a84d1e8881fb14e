import { Database } from '../database/database.js';
import { LEASE_SECONDS, RENEW_LEASES } from './lanes.sql.js';
import { Lease, LeaseLost } from './lease.js';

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
      // The next beat tries again, and the loop that claims lanes reports the outage.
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
