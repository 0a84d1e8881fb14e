import { Injectable } from '@nestjs/common';
import { Raw } from 'typeorm';
import { SetMap } from '../../../platform/collections.js';
import { Settings } from '../../../platform/config/settings.js';
import { Database } from '../../../platform/database/database.js';
import { newId } from '../../../platform/database/row.js';
import { Chores } from '../../../platform/leased-work/chores.js';
import { Log } from '../../../platform/log.js';
import { Bell } from '../../../platform/signals/bell.js';
import { capReached, moneyReserved, runLimitReached } from '../client/model-failure.js';
import { Ledger, RENEW_HOLDS, Wish } from './ledger.js';
import { ModelCall, ModelOutcome, PricedCall, Reservation } from './model-call.entity.js';
import { costOf, estimate, Observed, pricesAt, Tariff, Usage, worstCost } from './money.js';

/** Finds a raised cap, and money whose release was not heard of. */
const RETRY_MS = 1000;
const LOOK_EVERY_MS = 5000;
const LOST_AT_ONCE = 500;

const ageOf = ({ createdAt }: PricedCall): number => Math.max(0, Date.now() - createdAt.getTime());

/**
 * Reserves a call's worst case before it is made, and settles it to what it used. Every reservation is settled: by its
 * own node if that lives, else by any other.
 */
@Injectable()
export class Meter {
  private readonly waiting = new SetMap<string, Bell>();
  private readonly held = new Set<string>();
  /** Settlements that the database was not there for. */
  private readonly owed = new Map<PricedCall, ModelCall>();

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly settings: Settings,
    private readonly log: Log,
    chores: Chores,
  ) {
    ledger.onRelease((organisationId) => this.waiting.get(organisationId).forEach((bell) => bell.ring()));
    chores.onEachNode(LOOK_EVERY_MS, 'renew model reservations', () => this.renew());
    chores.every(LOOK_EVERY_MS, 'settle lost model calls', () => this.settleLost());
  }

  /** The reservation's `outputTokens` is the limit to send. Whoever gets one must settle it. */
  async reserve(
    call: Omit<Wish, 'id' | 'createdAt'>,
    tariff: Tariff,
    signal: AbortSignal,
  ): Promise<PricedCall> {
    const deadline = performance.now() + this.settings.modelWaitSeconds * 1000;
    const bell = new Bell();
    this.waiting.add(call.organisationId, bell);
    signal.addEventListener('abort', bell.ring);
    try {
      for (;;) {
        signal.throwIfAborted();
        const createdAt = new Date();
        const decision = await this.ledger.reserve(
          { id: newId(), createdAt, ...call },
          pricesAt(tariff, createdAt),
        );
        if (decision.type === 'refused')
          throw decision.by === 'run' ? runLimitReached() : capReached(decision.by);
        if (decision.type === 'granted') {
          this.held.add(decision.reservation.id);
          return decision.reservation;
        }
        if (performance.now() >= deadline) throw moneyReserved(this.settings.modelWaitSeconds);
        await bell.wait(Math.min(RETRY_MS, deadline - performance.now()));
      }
    } finally {
      this.waiting.delete(call.organisationId, bell);
    }
  }

  /** Takes the provider's usage, `NO_OUTPUT` for a call that cost nothing, or else what was observed of the call. */
  settle(
    reservation: PricedCall,
    tariff: Tariff,
    outcome: ModelOutcome,
    used: Usage | Observed,
  ): Promise<void> {
    const prices = pricesAt(tariff, reservation.createdAt);
    const estimated = 'outputBytes' in used;
    const most = estimated ? estimate(reservation, used) : used;
    const { outputTokens } = most;
    const counted = estimated ? used.inputUsage && { ...used.inputUsage, outputTokens } : used;
    return this.book(reservation, {
      estimated,
      outcome,
      durationMs: ageOf(reservation),
      ...reservation,
      inputTokens: (counted ?? most).inputTokens,
      outputTokens,
      costMicroCents: counted ? costOf(prices, counted) : worstCost(prices, most),
    });
  }

  /** Never fails: the answer is paid for, so it is given even when its settlement must wait. */
  private async book(reservation: PricedCall, call: ModelCall): Promise<void> {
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
    await Promise.all([...this.owed].map(([reservation, call]) => this.book(reservation, call)));
  }

  private async settleLost(): Promise<boolean> {
    const where = { heldUntil: Raw((column) => `${column} < now()`) };
    const lapsed = await this.database.manager.find(Reservation, { where, take: LOST_AT_ONCE });
    const lost = lapsed.filter(({ id }) => !this.held.has(id));
    const ending = { estimated: true, outcome: 'lost' } as const;
    await Promise.all(
      lost.map((call) => this.ledger.settle(call, { ...call, ...ending, durationMs: ageOf(call) })),
    );
    return lost.length === LOST_AT_ONCE;
  }
}
