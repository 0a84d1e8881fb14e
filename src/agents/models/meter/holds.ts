import { Injectable } from '@nestjs/common';
import { Raw } from 'typeorm';
import { Database } from '../../../platform/database/database.js';
import { Chores } from '../../../platform/lifecycle/chores.js';
import { Log } from '../../../platform/log.js';
import { Ledger } from './ledger.js';
import { RENEW_HOLDS } from './ledger.sql.js';
import { ModelCall, PricedCall, Reservation } from './model-call.entity.js';

const LOOK_EVERY_MS = 5000;
const LOST_AT_ONCE = 500;

/** Sees that every reservation is settled: by its own node if that lives, else by any other. */
@Injectable()
export class Holds {
  private readonly held = new Set<string>();
  /** Settlements that the database was not there for. */
  private readonly owed = new Map<PricedCall, ModelCall>();

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly log: Log,
    chores: Chores,
  ) {
    chores.onEachNode(LOOK_EVERY_MS, 'renew model reservations', () => this.renew());
    chores.every(LOOK_EVERY_MS, 'settle lost model calls', () => this.settleLost());
  }

  keep({ id }: PricedCall): void {
    this.held.add(id);
  }

  /** Never fails: the answer is paid for, so it is given even when its settlement must wait. */
  async settle(reservation: PricedCall, call: ModelCall): Promise<void> {
    this.owed.delete(reservation);
    try {
      await this.ledger.settle(reservation, call);
      this.held.delete(reservation.id);
    } catch (error) {
      this.log.warn('A model call waits to be settled', error, { modelCallId: call.id });
      this.owed.set(reservation, call);
    }
  }

  private async renew(): Promise<void> {
    if (this.held.size > 0) await this.database.run(RENEW_HOLDS, [[...this.held]]);
    await Promise.all([...this.owed].map(([reservation, call]) => this.settle(reservation, call)));
  }

  private async settleLost(): Promise<boolean> {
    const where = { heldUntil: Raw((column) => `${column} < now()`) };
    const lapsed = await this.database.manager.find(Reservation, { where, take: LOST_AT_ONCE });
    const lost = lapsed.filter(({ id }) => !this.held.has(id));
    await Promise.all(
      lost.map((reservation) => {
        const durationMs = Math.max(0, Date.now() - reservation.createdAt.getTime());
        return this.ledger.settle(reservation, {
          ...reservation,
          estimated: true,
          outcome: 'lost',
          durationMs,
        });
      }),
    );
    return lost.length === LOST_AT_ONCE;
  }
}
