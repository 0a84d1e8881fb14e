import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { Actor } from '../../../platform/actor.js';
import { Settings } from '../../../platform/config/settings.js';
import { Queryable } from '../../../platform/database/statement.js';
import { Tx } from '../../../platform/database/transaction.js';
import { ApiError } from '../../../platform/errors.js';
import { hashCredential, mintCredential } from '../../../platform/secrets/credentials.js';
import { secondsFromNow } from '../../../platform/time.js';
import { audit } from '../../audit/audit.js';
import { User } from '../users/user.entity.js';
import { Invite } from './invite.entity.js';

const LIFE_SECONDS = 7 * 86_400;

export interface IssuedInvite {
  inviteUrl: string;
  expiresAt: Date;
}

@Injectable()
export class Invites {
  constructor(private readonly settings: Settings) {}

  /** Replaces the earlier link of a person, who is locked. */
  async issue(tx: Tx, actor: Actor, user: User): Promise<IssuedInvite> {
    const { secret, hash } = mintCredential('byi_');
    await tx.manager.delete(Invite, { userId: user.id });
    const { expiresAt } = await tx.insert(Invite, {
      userId: user.id,
      hash,
      expiresAt: secondsFromNow(LIFE_SECONDS),
    });
    await audit(tx, actor, 'user.invited', user.id);
    // Browsers send no fragment, so the token stays out of proxies' logs.
    return { inviteUrl: `${this.settings.publicUrl}/invite#${secret}`, expiresAt };
  }

  async find({ manager }: Queryable, token: string): Promise<Invite> {
    const invite = await manager.findOneBy(Invite, {
      hash: hashCredential(token),
      expiresAt: MoreThan(new Date()),
    });
    if (!invite)
      throw new ApiError('expired', 'This link is used or too old. Ask an administrator for a new one.');
    return invite;
  }
}
