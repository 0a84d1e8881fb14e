import { Injectable } from '@nestjs/common';
import { In, MoreThanOrEqual } from 'typeorm';
import { auditChanges } from '../../../people/audit/audit.js';
import { Person } from '../../../people/identity/access/person.js';
import { NotificationsService } from '../../../people/notifications/notifications.service.js';
import { distinct, groupBy } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { prepared, Queryable } from '../../../platform/database/statement.js';
import { Tx } from '../../../platform/database/transaction.js';
import { ApiError } from '../../../platform/errors.js';
import { findOwnBot } from '../bot-lookup.js';
import { Bot } from '../bot.entity.js';
import { DailySpend } from './daily-spend.entity.js';
import { SpendView } from './spend.dto.js';

const ADD = prepared(
  'add-daily-spend',
  `INSERT INTO daily_spend (bot_id, day, micro_cents) VALUES ($1, $2, $3)
   ON CONFLICT (bot_id, day) DO UPDATE SET micro_cents = daily_spend.micro_cents + excluded.micro_cents`,
);

const today = (): string => new Date().toISOString().slice(0, 10);
const thisMonth = (): string => today().slice(0, 7);

function summarise(bot: Bot, days: DailySpend[] = []): SpendView {
  const caps = distinct([bot.maxSpendMicroCents, bot.adminMaxSpendMicroCents]);
  return {
    month: thisMonth(),
    spentMicroCents: days.reduce((sum, { microCents }) => sum + microCents, 0),
    maxSpendMicroCents: caps.length > 0 ? Math.min(...caps) : null,
    days: days.map(({ day, microCents }) => ({ date: day, spentMicroCents: microCents })),
  };
}

const isAtCap = ({ spentMicroCents, maxSpendMicroCents: cap }: SpendView): boolean =>
  cap !== null && spentMicroCents >= cap;

@Injectable()
export class SpendService {
  constructor(
    private readonly database: Database,
    private readonly notifications: NotificationsService,
  ) {}

  async read(person: Person, botId: string): Promise<SpendView> {
    return this.of(this.database, await findOwnBot(this.database, person, botId));
  }

  async of(db: Queryable, bot: Bot): Promise<SpendView> {
    return (await this.ofEach(db, [bot]))(bot);
  }

  /** Reads the month of several bots at once, and gives the function that looks one up. */
  async ofEach({ manager }: Queryable, bots: Bot[]): Promise<(bot: Bot) => SpendView> {
    const where = { botId: In(bots.map(({ id }) => id)), day: MoreThanOrEqual(`${thisMonth()}-01`) };
    const days = groupBy(
      await manager.find(DailySpend, { where, order: { day: 'ASC' } }),
      ({ botId }) => botId,
    );
    return (bot) => summarise(bot, days.get(bot.id));
  }

  async requireBelowCap(tx: Tx, bot: Bot): Promise<void> {
    const spend = await this.of(tx, bot);
    if (isAtCap(spend)) {
      throw new ApiError(
        'spend_limit_reached',
        `The bot has reached its cap of ${spend.maxSpendMicroCents} micro-cents for this month.`,
      );
    }
  }

  /** Adds to the month of a locked bot, and tells its owner when that reaches the cap. */
  async add(tx: Tx, bot: Bot, microCents: number): Promise<void> {
    const before = await this.of(tx, bot);
    // The sum stops at the largest integer that JSON carries exactly, which no cap exceeds.
    const added = Math.min(microCents, Number.MAX_SAFE_INTEGER - before.spentMicroCents);
    if (added <= 0) return;
    await tx.run(ADD, [bot.id, today(), added]);
    await this.tellIfReached(tx, bot, before, { ...before, spentMicroCents: before.spentMicroCents + added });
  }

  /** Sets the administrator's cap on a locked bot, and tells its owner when the month is already past it. */
  async setAdminCap(tx: Tx, admin: Person, bot: Bot, adminMaxSpendMicroCents: number | null): Promise<void> {
    const before = await this.of(tx, bot);
    await auditChanges(tx, admin, 'bot.updated', bot.id, await tx.update(bot, { adminMaxSpendMicroCents }));
    await this.tellIfReached(tx, bot, before, await this.of(tx, bot));
  }

  private async tellIfReached(tx: Tx, bot: Bot, before: SpendView, after: SpendView): Promise<void> {
    if (isAtCap(before) || !isAtCap(after)) return;

    await this.notifications.notify(tx, [bot.ownerUserId], {
      type: 'spend_cap_reached',
      facts: { botName: bot.name },
      botId: bot.id,
      targetId: bot.id,
    });
  }
}
