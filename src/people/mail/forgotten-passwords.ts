import { Injectable } from '@nestjs/common';
import { Tx } from '../../platform/database/transaction.js';
import { LeasedWork } from '../../platform/leased-work/leased-work.js';
import { WorkKind } from '../../platform/leased-work/work-kind.js';
import { Keyring } from '../../platform/secrets/keyring.js';
import { Invites } from '../identity/sign-in/invites.js';
import { User } from '../identity/users/user.entity.js';

/**
 * A request only wakes a lane whose key is the encrypted address, and the account is looked up later. So the request
 * does the same work, in the same time, whether or not the address has one.
 */
@Injectable()
export class ForgottenPasswords {
  private readonly lanes: WorkKind;

  constructor(
    private readonly keyring: Keyring,
    invites: Invites,
    work: LeasedWork,
  ) {
    this.lanes = work.define('forgotten-password', {
      lanesPerNode: 1,
      takeTurn: (lease) =>
        lease.transaction(async (tx) => {
          const user = await tx.lock(User, { email: keyring.decrypt(lease.key), isActive: true });
          if (user) await invites.issueOnRequest(tx, user);
        }),
    });
  }

  request(tx: Tx, email: string): void {
    this.lanes.wake(tx, { key: this.keyring.encrypt(email) });
  }
}
