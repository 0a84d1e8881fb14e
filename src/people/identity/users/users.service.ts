import { Injectable } from '@nestjs/common';
import { Not } from 'typeorm';
import { Actor, audit, auditChanges, initial } from '../../audit/audit.js';
import { Hooks } from '../../../hooks/hooks.js';
import { Database } from '../../../platform/database/database.js';
import { isUniqueViolation } from '../../../platform/database/failures.js';
import { Tx } from '../../../platform/database/transaction.js';
import { conflict, found } from '../../../platform/errors.js';
import { requireSomeField } from '../../../platform/input/input.pipe.js';
import { mapPage, Page, PageQuery, readPage } from '../../../platform/paging.js';
import { PersonCredentials } from '../access/person-credentials.js';
import { Person, Scope, widestScopeOf } from '../access/person.js';
import { ApiKey } from '../api-keys/api-key.entity.js';
import { Organisation } from '../organisation.entity.js';
import { Invite } from '../sign-in/invite.entity.js';
import { Invites } from '../sign-in/invites.js';
import { InviteLink } from '../sign-in/sign-in.dto.js';
import { SignIn } from '../sign-in/sign-in.entity.js';
import { CreateUser, InvitedUser, Me, UpdateUser, UserView, userView } from './user.dto.js';
import { User } from './user.entity.js';

@Injectable()
export class UsersService {
  constructor(
    private readonly database: Database,
    private readonly invites: Invites,
    private readonly credentials: PersonCredentials,
    private readonly hooks: Hooks,
  ) {}

  async me(userId: string, scope?: Scope): Promise<Me> {
    const user = await this.database.manager.findOneByOrFail(User, { id: userId });
    const { id, name } = await this.database.manager.findOneByOrFail(Organisation, {
      id: user.organisationId,
    });
    return { user: userView(user), organisation: { id, name }, scope: scope ?? widestScopeOf(user.role) };
  }

  async list({ organisationId }: Person, query: PageQuery): Promise<Page<UserView>> {
    const rows = this.database.manager.createQueryBuilder(User, 'person').where({ organisationId });
    return mapPage(await readPage(rows, query, 'oldest first'), userView);
  }

  create(admin: Person, input: CreateUser): Promise<InvitedUser> {
    return this.database.transaction(async (tx) => {
      const user = await this.insert(tx, admin, input);
      const { organisationId, userId: actorUserId } = admin;
      await this.hooks.run(tx, 'personCreated', { organisationId, userId: user.id, actorUserId });
      const { inviteUrl } = await this.invites.issue(tx, admin, user);
      return { ...userView(user), inviteUrl };
    });
  }

  async insert(tx: Tx, actor: Actor, input: CreateUser): Promise<User> {
    const values = { ...input, organisationId: actor.organisationId, isActive: true, passwordHash: null };
    const user = await tx.insertLast(User, actor.organisationId, values).catch((error: unknown) => {
      throw isUniqueViolation(error) ? conflict('A person with this email already exists.') : error;
    });
    await audit(tx, actor, 'user.created', user.id, initial({ ...input }));
    return user;
  }

  update(admin: Person, id: string, patch: UpdateUser): Promise<UserView> {
    requireSomeField(patch);
    const { organisationId } = admin;
    return this.database.transaction(async (tx) => {
      // Two administrators who remove each other at once must take turns.
      await tx.lock(Organisation, { id: organisationId });
      const user = found(await tx.lock(User, { id, organisationId }), 'person');
      if (patch.role === 'member' || patch.isActive === false) await this.keepAnAdministrator(tx, user);
      const changes = await tx.update(user, patch);
      await auditChanges(tx, admin, 'user.updated', id, changes);
      if (changes.isActive && !user.isActive) await this.offboard(tx, admin, user);
      return userView(user);
    });
  }

  invite(admin: Person, id: string): Promise<InviteLink> {
    return this.database.transaction(async (tx) => {
      const user = found(await tx.lock(User, { id, organisationId: admin.organisationId }), 'person');
      if (!user.isActive) throw conflict('This person is deactivated. Reactivate them first.');
      return this.invites.issue(tx, admin, user);
    });
  }

  private async keepAnAdministrator(tx: Tx, { id, organisationId, role, isActive }: User): Promise<void> {
    if (role !== 'admin' || !isActive) return;
    const others = { organisationId, id: Not(id), role, isActive };
    if (!(await tx.manager.existsBy(User, others))) throw conflict('The last administrator must stay.');
  }

  /** Credentials are deleted, not suspended, so that reactivating the person brings none of them back. */
  private async offboard(tx: Tx, admin: Person, user: User): Promise<void> {
    const { id: userId, organisationId } = user;
    for (const key of await tx.manager.findBy(ApiKey, { userId }))
      await audit(tx, admin, 'api_key.revoked', key.id);
    for (const credential of [ApiKey, SignIn, Invite]) await tx.manager.delete(credential, { userId });
    await tx.update(user, { passwordHash: null });
    this.credentials.announceEnd(tx, userId);
    await this.hooks.run(tx, 'personDeactivated', { organisationId, userId, actorUserId: admin.userId });
  }
}
