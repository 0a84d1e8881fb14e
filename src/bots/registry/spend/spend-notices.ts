import { Injectable } from '@nestjs/common';
import { User } from '../../../people/identity/users/user.entity.js';
import { NotificationsService } from '../../../people/notifications/notifications.service.js';
import { prepared } from '../../../platform/database/statement.js';
import { Tx } from '../../../platform/database/transaction.js';
import { thisMonth } from '../../../platform/time.js';
import { Bot } from '../bot.entity.js';
import { SpendNotice } from './spend-notice.entity.js';

export type CapHolder = 'bot' | 'owner' | 'organisation';

export interface CapNews {
  type: SpendNotice['type'];
  whose: CapHolder;
  holderId: string;
  /** The bot whose spending it follows from. */
  bot: Pick<Bot, 'name' | 'ownerUserId'>;
}

const CLAIM = prepared<Pick<SpendNotice, 'holderId' | 'type'>>(
  'claim-spend-notices',
  `INSERT INTO spend_notices (holder_id, type, month)
   SELECT holder_id, type, $3 FROM unnest($1::uuid[], $2::text[]) AS notice (holder_id, type) ORDER BY 1, 2
   ON CONFLICT DO NOTHING RETURNING holder_id AS "holderId", type`,
);

export function isNearCap(spent: number, cap: number | null): boolean {
  return cap !== null && BigInt(spent) * 5n >= BigInt(cap) * 4n;
}

/** Tells an owner about their caps, and administrators about the organisation's. */
@Injectable()
export class SpendNotices {
  constructor(private readonly notifications: NotificationsService) {}

  /** Passes over what was told in this month already. */
  async tellOnce(tx: Tx, news: CapNews[]): Promise<void> {
    for (const item of await this.claim(tx, news)) await this.notify(tx, item);
  }

  /** For a cap that may be raised and then reached again. */
  async tellAgain(tx: Tx, item: CapNews): Promise<void> {
    await this.claim(tx, [item]);
    await this.notify(tx, item);
  }

  private async claim(tx: Tx, news: CapNews[]): Promise<CapNews[]> {
    if (news.length === 0) return [];
    const values = [news.map(({ holderId }) => holderId), news.map(({ type }) => type), thisMonth()];
    return (await tx.run(CLAIM, values)).flatMap(
      ({ holderId, type }) => news.find((item) => item.holderId === holderId && item.type === type) ?? [],
    );
  }

  private async notify(tx: Tx, { type, whose, holderId, bot }: CapNews): Promise<void> {
    const hearers =
      whose === 'organisation'
        ? await tx.manager.findBy(User, { organisationId: holderId, role: 'admin', isActive: true })
        : [{ id: bot.ownerUserId }];
    await this.notifications.notify(
      tx,
      hearers.map(({ id }) => id),
      whose === 'bot'
        ? { type, facts: { botName: bot.name }, targetId: holderId, botId: holderId }
        : { type, facts: { botName: bot.name, whose }, targetId: holderId },
    );
  }
}
