import { Injectable } from '@nestjs/common';
import { Hooks } from '../../hooks/hooks.js';
import { personActor, systemActor } from '../../platform/actor.js';
import { Settings } from '../../platform/config/settings.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Tx } from '../../platform/database/transaction.js';
import { found } from '../../platform/errors.js';
import { email as emailRule, Rule } from '../../platform/input/rules.js';
import { hashCredential } from '../../platform/secrets/credentials.js';
import { Keyring } from '../../platform/secrets/keyring.js';
import { audit } from '../audit/audit.js';
import { FirstOrganisation } from '../identity/first-organisation.js';
import { Organisation } from '../identity/organisation.entity.js';
import { Invites } from '../identity/sign-in/invites.js';
import { NewSignIn, SignInService } from '../identity/sign-in/sign-in.service.js';
import { PERSON_NAME } from '../identity/users/user.dto.js';
import { User } from '../identity/users/user.entity.js';
import { UsersService } from '../identity/users/users.service.js';
import { FormerAddress } from './former-address.entity.js';
import { Identity } from './oidc-client.js';
import { SsoLink } from './sso-link.entity.js';
import { SsoRefusal } from './sso-refusal.js';

/** How somebody has shown who they are in Botyard, apart from what the provider says. */
export interface Proof {
  signedInId?: string;
  inviteToken?: string;
}

/** A claim, cleaned as the same field of a request would be, unless that would be refused. */
function claimed(value: unknown, { normalise, problem }: Rule): string | undefined {
  const cleaned = typeof value === 'string' ? normalise?.(value) : undefined;
  return problem(cleaned) ? undefined : (cleaned as string);
}

/** Decides which person an identity at the provider is. */
@Injectable()
export class SsoService {
  constructor(
    private readonly firstOrganisation: FirstOrganisation,
    private readonly users: UsersService,
    private readonly invites: Invites,
    private readonly signIns: SignInService,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
    private readonly hooks: Hooks,
  ) {
    hooks.on('personDeactivated', 'sso', async (tx, { userId }) => {
      const { email } = await readRow(tx, User, userId);
      await tx.manager.upsert(FormerAddress, this.markOf(email), ['mark']);
    });
  }

  async signIn(tx: Tx, identity: Identity, { signedInId, inviteToken }: Proof): Promise<NewSignIn> {
    const organisationId = found(await this.firstOrganisation.id(tx), 'organisation');
    // Sign-ons take turns with each other and with administrators, so nobody is added or linked twice.
    await tx.lock(Organisation, { id: organisationId });
    const key = { issuer: identity.issuer, subjectHash: hashCredential(identity.subject) };
    const link = await tx.manager.findOneBy(SsoLink, key);
    const provenId = inviteToken ? (await this.invites.find(tx, inviteToken)).userId : signedInId;
    if (link && provenId && link.userId !== provenId) throw new SsoRefusal('taken');

    const id = provenId ?? link?.userId ?? (await this.byAddress(tx, organisationId, identity)).id;
    const user = await tx.lock(User, { id, organisationId });
    if (!user) throw new SsoRefusal('unknown');
    if (!user.isActive) throw new SsoRefusal('deactivated');
    if (inviteToken) await this.invites.use(tx, user, inviteToken);
    if (!link) {
      await tx.manager.delete(SsoLink, { userId: id, issuer: key.issuer });
      await tx.manager.insert(SsoLink, { ...key, userId: id });
      await audit(tx, personActor(user), 'user.sso_linked', id);
    }
    return this.signIns.open(tx, user);
  }

  private async byAddress(tx: Tx, organisationId: string, { issuer, claims }: Identity): Promise<User> {
    const email = claimed(claims.email, emailRule());
    if (!email) throw new SsoRefusal('unknown');
    const known = await tx.manager.findOneBy(User, { email });
    if (known) {
      // An address links only once, because a provider may give it to somebody else later.
      const isLinked = await tx.manager.existsBy(SsoLink, { userId: known.id, issuer });
      if (isLinked || claims.email_verified !== true) throw new SsoRefusal('unlinked');
      return known;
    }

    const at = email.lastIndexOf('@');
    // Some providers send this claim as a string.
    const isDoubted = String(claims.email_verified) === 'false';
    if (isDoubted || !this.settings.oidc?.domains.includes(email.slice(at + 1)))
      throw new SsoRefusal('unknown');
    if (await tx.manager.existsBy(FormerAddress, this.markOf(email))) throw new SsoRefusal('deactivated');
    const name = claimed(claims.name, PERSON_NAME) ?? email.slice(0, at);
    const user = await this.users.insert(tx, systemActor(organisationId), { email, name, role: 'member' });
    const person = personActor(user);
    await this.hooks.run(tx, 'personCreated', { person, actor: person });
    return user;
  }

  private markOf(email: string): FormerAddress {
    return { mark: this.keyring.sign(`former address ${email}`) };
  }
}
