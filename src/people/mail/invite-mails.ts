import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { LeasedWork } from '../../platform/leased-work/leased-work.js';
import { Keyring } from '../../platform/secrets.js';
import { Invite } from '../identity/sign-in/sign-in.entity.js';
import { UsersService } from '../identity/users/users.service.js';
import { InviteMail } from './invite-mail.entity.js';
import { Mailer, MAILS_AT_ONCE } from './mailer.js';
import { withoutLineBreaks, wordingFor } from './wording.js';

/** Mails invites and sign-in resets. Each has a lane, whose key is the invite's id. */
@Injectable()
export class InviteMails {
  constructor(
    private readonly database: Database,
    private readonly users: UsersService,
    private readonly keyring: Keyring,
    private readonly mailer: Mailer,
    settings: Settings,
    work: LeasedWork,
    hooks: Hooks,
  ) {
    const lanes = work.define('link-mail', {
      takeTurn: (lease) => this.send(lease),
      lanesPerNode: MAILS_AT_ONCE,
    });
    hooks.on('signInLinkMade', 'mail', async (tx, { inviteId, url }) => {
      if (!settings.mail) return;
      await tx.manager.insert(InviteMail, { inviteId, sealedUrl: keyring.encrypt(url) });
      lanes.wake(tx, { key: inviteId });
    });
  }

  private async send(lease: Lease): Promise<void> {
    const { manager } = this.database;
    const inviteId = lease.key;
    const mail = await manager.findOneBy(InviteMail, { inviteId });
    const invite = await manager.findOneBy(Invite, { id: inviteId, expiresAt: MoreThan(new Date()) });
    if (!mail || !invite) return;

    const { user, organisation } = await this.users.withOrganisation(this.database, invite.userId);
    const kind = invite.origin === 'request' ? 'forgotten' : user.passwordHash ? 'reset' : 'invite';
    const word = wordingFor(user).links[kind];
    await this.mailer.send(
      user,
      word(withoutLineBreaks(organisation.name), this.keyring.decrypt(mail.sealedUrl)),
    );
    await lease.transaction((tx) => tx.manager.delete(InviteMail, { inviteId }));
  }
}
