import { Injectable } from '@nestjs/common';
import { CapNews, isNearCap, SpendNotices } from '../../../bots/registry/spend/spend-notices.js';
import { AnyCapHolder, SpendRefusal } from '../../../bots/registry/spend/spend.entity.js';
import {
  addMeteredSpend,
  cappedSum,
  readSpenders,
  Spender,
  writeRefusals,
} from '../../../bots/registry/spend/spend.sql.js';
import { readPersonalCaps } from '../../../people/identity/model-keys/model-keys.sql.js';
import { Batcher } from '../../../platform/batcher.js';
import { distinct } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { opaque, prepared, Queryable } from '../../../platform/database/statement.js';
import { Tx } from '../../../platform/database/transaction.js';
import { Signals } from '../../../platform/signals/signals.js';
import { dayOf, monthOf, thisMonth } from '../../../platform/time.js';
import { Budget } from '../budget/budget.entity.js';
import { isOrganisationsOwn, MeteredMonth, ModelCall, PricedCall } from './model-call.entity.js';
import { CappedAccount, TokenBounds, decide, longestOutput, Prices } from './money.js';

/** The reservations of a node that crashed are settled this long after its last sign of life. */
const HOLD_SECONDS = 20;

const HOLD_END = `now() + interval '${HOLD_SECONDS} seconds'`;
const COLUMNS = `id, created_at, organisation_id, owner_user_id, bot_id, model_key_id, agent_run_id, tier, model,
  input_tokens, output_tokens, cost_micro_cents`;
const FIELDS = `id uuid, "createdAt" timestamptz, "organisationId" uuid, "ownerUserId" uuid, "botId" uuid,
  "modelKeyId" uuid, "agentRunId" uuid, tier text, model text, "inputTokens" bigint, "outputTokens" bigint, "costMicroCents" bigint`;

/** One lock for each organisation guards all of its accounts. $1 is sorted, so rounds cannot deadlock. */
export const LOCK_ORGANISATIONS = prepared(
  'lock-meters',
  `SELECT pg_advisory_xact_lock(hashtextextended('meter ' || id, 0)) FROM unnest(${opaque(1, 'text[]')}) AS id`,
);

const READ_BUDGETS = prepared<Budget>(
  'read-model-budgets',
  `SELECT organisation_id AS "organisationId", max_spend_micro_cents AS "maxSpendMicroCents",
          max_spend_per_owner_micro_cents AS "maxSpendPerOwnerMicroCents"
   FROM model_budgets WHERE organisation_id = ANY (${opaque(1, 'uuid[]')})`,
);

const READ_MONTHS = prepared<MeteredMonth>(
  'read-metered-months',
  `SELECT holder_id AS "holderId", month, spent, reserved FROM metered_months
   WHERE holder_id = ANY (${opaque(1, 'uuid[]')}) AND month = ANY (${opaque(2, 'text[]')})`,
);

/** Only the first to settle a call finds its reservation. */
const RELEASE = prepared<{ id: string }>(
  'release-model-reservations',
  `DELETE FROM model_reservations WHERE id = ANY (${opaque(1, 'uuid[]')}) RETURNING id`,
);

/** $1 the new reservations, $2 the settled calls, $3 the new totals. */
const WRITE_ROUND = prepared(
  'write-meter-round',
  `WITH reserved AS (
     INSERT INTO model_reservations (${COLUMNS}, held_until)
     SELECT *, ${HOLD_END} FROM json_to_recordset($1) AS call (${FIELDS})
   ), settled AS (
     INSERT INTO model_calls (${COLUMNS}, estimated, outcome, duration_ms)
     SELECT * FROM json_to_recordset($2) AS call (${FIELDS}, estimated boolean, outcome text, "durationMs" bigint)
   )
   INSERT INTO metered_months (holder_id, month, spent, reserved)
   SELECT "holderId", month, ${cappedSum('spent')}, ${cappedSum('greatest(reserved, 0)')}
   FROM json_to_recordset($3) AS total ("holderId" uuid, month text, spent numeric, reserved numeric)
   ON CONFLICT (holder_id, month) DO UPDATE SET spent = excluded.spent, reserved = excluded.reserved`,
);

const ADD_KEY_SPEND = prepared(
  'add-key-spend',
  `INSERT INTO key_spend AS spend (model_key_id, day, user_id, organisation_id, micro_cents, calls)
   SELECT "modelKeyId", ("createdAt" AT TIME ZONE 'UTC')::date, "ownerUserId", "organisationId",
          ${cappedSum('sum("costMicroCents")')}, count(*)
   FROM json_to_recordset($1) AS call (${FIELDS}) GROUP BY 1, 2, 3, 4
   ON CONFLICT (model_key_id, day) DO UPDATE
   SET micro_cents = ${cappedSum('spend.micro_cents + excluded.micro_cents')}, calls = spend.calls + excluded.calls`,
);

/** A row that is locked is being settled, and waiting for it could deadlock. */
export const RENEW_HOLDS = prepared(
  'renew-model-reservations',
  `UPDATE model_reservations SET held_until = ${HOLD_END} WHERE id = ANY (ARRAY(
     SELECT id FROM model_reservations WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED))`,
);

const READ_RUN_COSTS = prepared<{ id: string; cost: number }>(
  'read-metered-run-costs',
  `SELECT agent_run_id AS id, ${cappedSum('sum(cost_micro_cents)')} AS cost
   FROM model_calls WHERE agent_run_id = ANY ($1) GROUP BY agent_run_id`,
);

/** What each run's model calls cost. It is summed when read, so that the meter never waits for a run's lock. */
export async function meteredCostsOf(db: Queryable, runs: { id: string }[]): Promise<Map<string, number>> {
  return new Map(
    (await db.run(READ_RUN_COSTS, [runs.map(({ id }) => id)])).map(({ id, cost }) => [id, cost]),
  );
}

const MONEY_RELEASED = 'model-money';

type Call = Omit<PricedCall, 'costMicroCents'>;

/** A call that asks for money, with the most tokens that it could use. */
export interface Wish extends Call, TokenBounds {
  /** Botyard's own loop makes it, and not a program with a token. */
  isHosted: boolean;
}

export type Payer = Pick<Wish, 'ownerUserId' | 'botId' | 'modelKeyId' | 'agentRunId' | 'isHosted'>;

type Decision =
  | { type: 'granted'; reservation: PricedCall }
  | { type: 'refused'; by: AnyCapHolder | 'run' }
  | { type: 'wait' };

type Entry = { call: Wish; prices: Prices } | { call: ModelCall; reservation: PricedCall };

interface HeldAccount extends CappedAccount {
  whose: AnyCapHolder;
  totals: MeteredMonth;
}

/**
 * The only writer of reservations and metered spend. Every call of an organisation needs the same lock, so those
 * that arrive together share a transaction, whether they reserve or settle.
 */
@Injectable()
export class Ledger {
  private readonly rounds = new Batcher<Entry, Decision | undefined>(
    { roundsAtOnce: 2, size: 500 },
    (entries) => this.database.transaction((tx) => this.round(tx, entries)),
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
    const hostedRuns = calls.flatMap((call) =>
      'isHosted' in call && call.isHosted && call.agentRunId ? { id: call.agentRunId } : [],
    );
    const people = calls.flatMap(({ modelKeyId, ownerUserId }) => (modelKeyId ? ownerUserId : []));

    tx.dispatch(LOCK_ORGANISATIONS, [organisationIds]);
    const [bots, personalCaps, budgets, months, runCosts, released] = await Promise.all([
      readSpenders(
        tx,
        calls.map(({ botId }) => botId),
      ),
      readPersonalCaps(tx, people),
      tx.run(READ_BUDGETS, [organisationIds]),
      tx.run(READ_MONTHS, [holderIds, distinct(calls.map(({ createdAt }) => monthOf(createdAt)))]),
      hostedRuns.length > 0 ? meteredCostsOf(tx, hostedRuns) : new Map<string, number>(),
      settlements.length > 0 ? tx.run(RELEASE, [settlements.map(({ call }) => call.id)]) : [],
    ]);

    const books = new Books(bots, personalCaps, runCosts, budgets, months);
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

  private async write(tx: Tx, { reservations, calls, changed, refusals, news }: Books): Promise<void> {
    if (changed.size > 0)
      tx.dispatch(
        WRITE_ROUND,
        [reservations, calls, [...changed]].map((rows) => JSON.stringify(rows)),
      );
    const ofKeys = calls.filter(({ modelKeyId }) => modelKeyId);
    if (ofKeys.length > 0) tx.dispatch(ADD_KEY_SPEND, [JSON.stringify(ofKeys)]);
    const others = calls.filter(({ modelKeyId }) => !modelKeyId);
    if (others.length > 0) {
      const spends = others.map(({ botId, ownerUserId, organisationId, createdAt, costMicroCents }) => {
        return { botId, ownerUserId, organisationId, day: dayOf(createdAt), microCents: costMicroCents };
      });
      addMeteredSpend(tx, spends);
    }
    if (refusals.size > 0) writeRefusals(tx, refusals);
    for (const id of distinct(calls.map(({ organisationId }) => organisationId)))
      this.signals.sendAfterCommit(tx, MONEY_RELEASED, id);
    await this.notices.tellOnce(tx, news);
  }
}

/** The accounts of one round, in memory while their organisations are locked, and what the round must write. */
class Books {
  readonly reservations: PricedCall[] = [];
  readonly calls: ModelCall[] = [];
  readonly changed = new Set<MeteredMonth>();
  readonly refusals = new Map<string, SpendRefusal | null>();
  readonly news: CapNews[] = [];
  private readonly months: Map<string, MeteredMonth>;
  private readonly budgets: Map<string, Budget>;

  constructor(
    private readonly bots: Map<string, Spender>,
    private readonly personalCaps: Map<string, number | null>,
    private readonly runCosts: Map<string, number>,
    budgets: Budget[],
    months: MeteredMonth[],
  ) {
    this.budgets = new Map(budgets.map((budget) => [budget.organisationId, budget]));
    this.months = new Map(months.map((totals) => [totals.holderId + totals.month, totals]));
  }

  reserve(wish: Wish, prices: Prices): Decision {
    const outputTokens = this.longestForRun(wish, prices);
    if (outputTokens === 0) return { type: 'refused', by: 'run' };
    const accounts = this.accountsOf(wish);
    const verdict = decide(prices, { ...wish, outputTokens }, accounts);
    if (verdict.type === 'refused') return this.refuse(wish, verdict.by);
    if (verdict.type === 'wait') return verdict;

    const { botId, modelKeyId } = wish;
    if (modelKeyId || this.bots.get(botId)?.wasRefused || this.refusals.has(botId))
      this.refusals.set(botId, null);
    const reservation = {
      costMicroCents: verdict.costMicroCents,
      ...wish,
      outputTokens: verdict.outputTokens,
    };
    this.reservations.push(reservation);
    for (const { totals } of accounts) this.move(totals, 0, reservation.costMicroCents);
    return { type: 'granted', reservation };
  }

  settle(reservation: PricedCall, call: ModelCall): void {
    this.calls.push(call);
    const counts = call.costMicroCents > 0 && monthOf(call.createdAt) === thisMonth();
    for (const account of this.accountsOf(call)) {
      this.move(account.totals, call.costMicroCents, -reservation.costMicroCents);
      if (counts && isNearCap(account.spent + call.costMicroCents, account.cap))
        this.note('spend_cap_near', account, call);
    }
  }

  /**
   * The limit of a run counts what the run has cost and this call's output. The bound of the input is left out: it is
   * many times the price of a cached prompt, and would stop cheap runs.
   */
  private longestForRun(wish: Wish, prices: Prices): number {
    const { botId, agentRunId, isHosted, outputTokens } = wish;
    const limit = this.bots.get(botId)?.maxRunMicroCents ?? null;
    if (!isHosted || !agentRunId || limit === null) return outputTokens;
    const left = limit - (this.runCosts.get(agentRunId) ?? 0);
    return left < 0 ? 0 : longestOutput(left, prices, wish);
  }

  private refuse(call: Call, account: HeldAccount): Decision {
    const { botId, organisationId } = call;
    const {
      whose,
      cap,
      totals: { holderId, month },
    } = account;
    if (!isOrganisationsOwn(call))
      this.refusals.set(botId, { botId, organisationId, month, whose, holderId, cap: cap! });
    this.note('spend_cap_reached', account, call);
    return { type: 'refused', by: whose };
  }

  private accountsOf({ botId, modelKeyId, ownerUserId, organisationId, createdAt }: Call): HeldAccount[] {
    const [bot, budget, month] = [this.bots.get(botId), this.budgets.get(organisationId), monthOf(createdAt)];
    const account = (
      whose: AnyCapHolder,
      holderId: string,
      cap: number | null = null,
      reported: number = 0,
    ): HeldAccount => {
      const totals = this.months.get(holderId + month) ?? { holderId, month, spent: 0, reserved: 0 };
      this.months.set(holderId + month, totals);
      return { whose, cap, totals, spent: totals.spent + reported, reserved: totals.reserved };
    };
    const organisation = account('organisation', organisationId, budget?.maxSpendMicroCents);
    if (isOrganisationsOwn({ botId, organisationId })) return [organisation];
    if (modelKeyId) return [account('person', botId, this.personalCaps.get(ownerUserId)), organisation];
    return [
      account('bot', botId, bot?.cap, bot?.reportedMicroCents),
      account('owner', ownerUserId, budget?.maxSpendPerOwnerMicroCents),
      organisation,
    ];
  }

  private move(totals: MeteredMonth, spent: number, reserved: number): void {
    totals.spent += spent;
    totals.reserved += reserved;
    this.changed.add(totals);
  }

  private note(
    type: CapNews['type'],
    { whose, cap, totals }: HeldAccount,
    { botId, ownerUserId }: Call,
  ): void {
    const bot = { name: this.bots.get(botId)?.name ?? '', ownerUserId };
    this.news.push({ type, whose, holderId: totals.holderId, cap: cap!, bot });
  }
}
