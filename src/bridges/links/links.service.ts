import { Injectable } from '@nestjs/common';
import { Any, FindOptionsWhere, MoreThan } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { audit } from '../../people/audit/audit.js';
import { PersonCaller } from '../../people/identity/access/person.js';
import { lockDescent } from '../../people/identity/api-keys/descent.js';
import { Organisation } from '../../people/identity/organisation.entity.js';
import { lockPerson } from '../../people/identity/users/user-lookup.js';
import { User } from '../../people/identity/users/user.entity.js';
import { Actor, PersonActor, personActor } from '../../platform/actor.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { notFound, RateLimitError } from '../../platform/errors.js';
import { Chores } from '../../platform/leased-work/chores.js';
import { Page, PageQuery, readPage } from '../../platform/paging.js';
import { Keyring } from '../../platform/secrets.js';
import { RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { secondsFromNow } from '../../platform/time.js';
import { newLinkCode } from './link-code.js';
import { AccountLink, LinkCode } from './link.entity.js';

const CODE_SECONDS = 600;
const CODES_KEPT = 10;

/** Where a bridge meets accounts. */
export type RealmKey = Pick<AccountLink, 'organisationId' | 'platform' | 'realm'>;
export type AccountKey = RealmKey & Pick<AccountLink, 'accountId'>;

/** `unknown` is a code that is wrong, used, expired or another organisation's. `taken` is an account of somebody else. */
export type Redemption = { outcome: 'linked'; person: User } | { outcome: 'unknown' | 'taken' };

function keyOf({ organisationId, platform, realm, accountId }: AccountKey): AccountKey {
  return { organisationId, platform, realm, accountId };
}

function labelOf({ platform, accountName, accountId }: AccountLink): string {
  return `${platform}: ${accountName} (${accountId})`;
}

/** Which account in Slack or Telegram speaks as which person. Links are made and ended under the organisation's lock. */
@Injectable()
export class AccountLinksService {
  constructor(
    private readonly keyring: Keyring,
    private readonly limiter: RateLimiter,
    hooks: Hooks,
    chores: Chores,
  ) {
    // Only a deactivated person can be erased, so erasure finds nothing left here.
    hooks.on('personDeactivated', 'links', async (tx, { userId, actor }) => {
      await tx.manager.delete(LinkCode, { userId });
      await this.endAll(tx, actor, { userId });
    });
    hooks.on('apiKeysEnding', 'links', (tx, { keyIds, actor }) =>
      this.endAll(tx, actor, { parentKeyId: Any(keyIds) }),
    );
    hooks.on('backupRestored', 'links', (tx) => tx.manager.deleteAll(LinkCode));
    chores.prune('link_codes', 'expires_at < now()');
  }

  async makeCode(tx: Tx, person: PersonCaller): Promise<{ code: string; expiresAt: Date }> {
    const { id: userId, organisationId, credential } = person;
    const descent = await lockDescent(tx, person);
    await lockPerson(tx, person);
    const [code, expiresAt] = [newLinkCode(), secondsFromNow(CODE_SECONDS)];
    const parentKeyId = credential.kind === 'apiKey' ? descent.parentKeyId : null;
    await tx.insert(LinkCode, { organisationId, userId, hash: this.hashOf(code), expiresAt, parentKeyId });
    const old = await tx.manager.find(LinkCode, {
      where: { userId },
      order: { id: 'DESC' },
      skip: CODES_KEPT,
    });
    await tx.manager.remove(old);
    return { code, expiresAt };
  }

  /** Counts a code that an account has sent, and says whether to try it. It has no place inside a transaction. */
  async mayTryCode(account: AccountKey): Promise<boolean> {
    try {
      await this.limiter.spend('linkCode', Object.values(keyOf(account)).join(':'));
      return true;
    } catch (error) {
      if (error instanceof RateLimitError) return false;
      throw error;
    }
  }

  /** `code` comes from `linkCodeIn`. This locks the organisation, so it comes before any other lock. */
  async redeem(tx: Tx, account: AccountKey, accountName: string, code: string): Promise<Redemption> {
    const { organisationId } = account;
    await tx.lock(Organisation, { id: organisationId });
    const hash = this.hashOf(code);
    const held = await tx.manager.findOneBy(LinkCode, {
      organisationId,
      hash,
      expiresAt: MoreThan(new Date()),
    });
    if (!held) return { outcome: 'unknown' };

    const { userId, parentKeyId } = held;
    const earlier = await tx.manager.findOneBy(AccountLink, keyOf(account));
    // Moving the link would let a colleague's code, sent in good faith, hand them this account's messages.
    if (earlier && earlier.userId !== userId) return { outcome: 'taken' };
    await tx.manager.remove(held);
    const person = await tx.manager.findOneByOrFail(User, { id: userId });
    if (!earlier) {
      const values = { ...keyOf(account), accountName, userId, parentKeyId };
      const link = await tx.insertLast(AccountLink, userId, values);
      const change = { from: null, to: labelOf(link) };
      await audit(tx, personActor(person), 'user.account_linked', userId, { account: change });
    }
    return { outcome: 'linked', person };
  }

  async dropCode(tx: Tx, code: string): Promise<void> {
    await tx.manager.delete(LinkCode, { hash: this.hashOf(code) });
  }

  /** The active person whom an account speaks as. */
  async personOf({ manager }: Queryable, account: AccountKey): Promise<User | null> {
    const link = await manager.findOneBy(AccountLink, keyOf(account));
    return link && manager.findOneBy(User, { id: link.userId, isActive: true });
  }

  /** The accounts that some people have in a realm, oldest first. */
  accountsOf({ manager }: Queryable, where: RealmKey, userIds: string[]): Promise<AccountLink[]> {
    const { organisationId, platform, realm } = where;
    const theirs = { organisationId, platform, realm, userId: Any(userIds) };
    return manager.find(AccountLink, { where: theirs, order: { id: 'ASC' } });
  }

  list({ manager }: Queryable, { id: userId }: PersonActor, query: PageQuery): Promise<Page<AccountLink>> {
    return readPage(manager.createQueryBuilder(AccountLink, 'link').where({ userId }), query, 'oldest first');
  }

  async end(tx: Tx, person: PersonActor, id: string): Promise<void> {
    await tx.lock(Organisation, { id: person.organisationId });
    if ((await this.endAll(tx, person, { id, userId: person.id })) === 0) throw notFound('link');
  }

  private async endAll(tx: Tx, actor: Actor, where: FindOptionsWhere<AccountLink>): Promise<number> {
    const links = await tx.manager.findBy(AccountLink, where);
    for (const link of links) {
      const change = { from: labelOf(link), to: null };
      await audit(tx, actor, 'user.account_unlinked', link.userId, { account: change });
    }
    await tx.manager.remove(links);
    return links.length;
  }

  private hashOf(code: string): string {
    return this.keyring.sign(`link code ${code}`);
  }
}
