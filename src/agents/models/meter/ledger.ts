import { Injectable } from '@nestjs/common';
import { SpendNotices } from '../../../bots/registry/spend/spend-notices.js';
import { addMeteredSpend, readSpenders } from '../../../bots/registry/spend/spend.sql.js';
import { Batcher } from '../../../platform/batcher.js';
import { distinct } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { Tx } from '../../../platform/database/transaction.js';
import { Signals } from '../../../platform/signals/signals.js';
import { dayOf, monthOf } from '../../../platform/time.js';
import { Books, Decision, Wish } from './books.js';
import { LOCK_ORGANISATIONS, READ_BUDGETS, READ_MONTHS, RELEASE, WRITE_ROUND } from './ledger.sql.js';
import { ModelCall, PricedCall } from './model-call.entity.js';
import { Prices } from './money.js';

const MONEY_RELEASED = 'model-money';

type Entry = { call: Wish; prices: Prices } | { call: ModelCall; reservation: PricedCall };

/**
 * The only writer of reservations and metered spend. Every call of an organisation needs the same lock, so those
 * that arrive together share a transaction, whether they reserve or settle.
 */
@Injectable()
export class Ledger {
  private readonly rounds = new Batcher<Entry, Decision | undefined>({ lanes: 2, size: 500 }, (entries) =>
    this.database.transaction((tx) => this.round(tx, entries)),
  );

  constructor(
    private readonly database: Database,
    private readonly notices: SpendNotices,
    private readonly signals: Signals,
  ) {}

  reserve(call: Wish, prices: Prices): Promise<Decision> {
    return this.rounds.add({ call, prices }) as Promise<Decision>;
  }

  /** Safe to repeat, and to race on several nodes: the first settlement of a call stands. */
  async settle(reservation: PricedCall, call: ModelCall): Promise<void> {
    await this.rounds.add({ call, reservation });
  }

  onRelease(listener: (organisationId: string) => void): void {
    this.signals.on(MONEY_RELEASED, listener);
  }

  private async round(tx: Tx, entries: Entry[]): Promise<(Decision | undefined)[]> {
    const calls = entries.map(({ call }) => call);
    const settlements = entries.filter((entry) => 'reservation' in entry);
    const organisationIds = distinct(calls.map(({ organisationId }) => organisationId)).sort();
    const holderIds = distinct(calls.flatMap((call) => [call.botId, call.ownerUserId, call.organisationId]));

    tx.dispatch(LOCK_ORGANISATIONS, [organisationIds]);
    const [bots, budgets, months, released] = await Promise.all([
      readSpenders(
        tx,
        calls.map(({ botId }) => botId),
      ),
      tx.run(READ_BUDGETS, [organisationIds]),
      tx.run(READ_MONTHS, [holderIds, distinct(calls.map(({ createdAt }) => monthOf(createdAt)))]),
      settlements.length > 0 ? tx.run(RELEASE, [settlements.map(({ call }) => call.id)]) : [],
    ]);

    const books = new Books(bots, budgets, months);
    const open = new Set(released.map(({ id }) => id));
    // Settling first frees money for the reservations of the same round.
    for (const { reservation, call } of settlements)
      if (open.delete(call.id)) books.settle(reservation, call);
    const decisions = entries.map((entry) =>
      'prices' in entry ? books.reserve(entry.call, entry.prices) : undefined,
    );
    await this.write(tx, books);
    return decisions;
  }

  private async write(tx: Tx, { reservations, calls, changed, news }: Books): Promise<void> {
    if (changed.size > 0)
      tx.dispatch(
        WRITE_ROUND,
        [reservations, calls, [...changed]].map((rows) => JSON.stringify(rows)),
      );
    if (calls.length > 0) {
      const spends = calls.map(({ botId, ownerUserId, organisationId, createdAt, costMicroCents }) => {
        return { botId, ownerUserId, organisationId, day: dayOf(createdAt), microCents: costMicroCents };
      });
      addMeteredSpend(tx, spends);
    }
    for (const id of distinct(calls.map(({ organisationId }) => organisationId)))
      this.signals.sendAfterCommit(tx, MONEY_RELEASED, id);
    await this.notices.tellOnce(tx, news);
  }
}
