import { Injectable } from '@nestjs/common';
import { Any, IsNull, LessThan, Or } from 'typeorm';
import { type Locale, User } from '../../people/identity/users/user.entity.js';
import { UsersService } from '../../people/identity/users/users.service.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { cutTo } from '../../platform/text.js';
import { secondsFromNow } from '../../platform/time.js';
import { Bridge } from '../bridge.entity.js';
import { AccountLinksService, RealmKey } from '../links/links.service.js';
import { ChatAccount } from '../platform.js';
import { Stranger } from './mirror.entity.js';

const LONGEST_NAME = 80;

export function realmOf({ organisationId, platform, realm }: Bridge): RealmKey {
  return { organisationId, platform, realm };
}

export function tidyName({ name }: { name: string }, fallback: string, ending: string = ''): string {
  return (
    (cutTo(name.replace(/[\s\p{Cc}]+/gu, ' ').trim(), LONGEST_NAME - ending.length) || fallback) + ending
  );
}

export function localeOf({ language }: ChatAccount, person?: User | null): Locale {
  return person?.locale ?? (language?.startsWith('ru') ? 'ru' : 'en');
}

/** Who an account is to a bridge: a linked person, a guest, or a stranger. */
@Injectable()
export class Senders {
  constructor(
    private readonly links: AccountLinksService,
    private readonly users: UsersService,
  ) {}

  /** The person or guest as whom an account may speak now. */
  async find(db: Queryable, bridge: Bridge, accountId: string): Promise<User | null> {
    const person = await this.links.personOf(db, { ...realmOf(bridge), accountId });
    if (person || bridge.audience !== 'everyone') return person;
    const stranger = await db.manager.findOneBy(Stranger, { bridgeId: bridge.id, accountId });
    return stranger?.guestId ? db.manager.findOneBy(User, { id: stranger.guestId, erasure: IsNull() }) : null;
  }

  async admitGuest(tx: Tx, bridge: Bridge, account: ChatAccount): Promise<User> {
    const key = await this.lockStranger(tx, bridge, account);
    const known = await this.find(tx, bridge, account.id);
    if (known) return known;
    const guest = await this.users.insertGuest(tx, bridge.organisationId, tidyName(account, 'Guest'));
    await tx.manager.update(Stranger, key, { guestId: guest.id });
    return guest;
  }

  /** Once an account is linked, it is its person's erasure that must reach all that is known of it. */
  async forgetStranger(tx: Tx, bridge: Bridge, { id: accountId }: ChatAccount): Promise<void> {
    const bridgeIds = (await tx.manager.findBy(Bridge, realmOf(bridge))).map(({ id }) => id);
    await tx.manager.delete(Stranger, { bridgeId: Any(bridgeIds), accountId, guestId: IsNull() });
  }

  /** True only the first time. */
  async shouldTellToLink(tx: Tx, bridge: Bridge, account: ChatAccount): Promise<boolean> {
    const untold = { ...(await this.lockStranger(tx, bridge, account)), wasToldToLink: false };
    return (await tx.manager.update(Stranger, untold, { wasToldToLink: true })).affected === 1;
  }

  /** True once a minute, so that a flood is not answered with a flood. */
  async shouldTellToWait(tx: Tx, bridge: Bridge, account: ChatAccount): Promise<boolean> {
    const key = await this.lockStranger(tx, bridge, account);
    const untold = { ...key, toldToWaitAt: Or(IsNull(), LessThan(secondsFromNow(-60))) };
    return (await tx.manager.update(Stranger, untold, { toldToWaitAt: new Date() })).affected === 1;
  }

  private async lockStranger(
    tx: Tx,
    { id: bridgeId }: Bridge,
    { id: accountId }: ChatAccount,
  ): Promise<Pick<Stranger, 'bridgeId' | 'accountId'>> {
    const key = { bridgeId, accountId };
    await tx.lockName(`stranger ${bridgeId} ${accountId}`);
    if (!(await tx.manager.existsBy(Stranger, key)))
      await tx.manager.insert(Stranger, { ...key, wasToldToLink: false });
    return key;
  }
}
