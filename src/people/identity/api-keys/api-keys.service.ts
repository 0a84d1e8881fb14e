import { Injectable } from '@nestjs/common';
import { FindOptionsWhere } from 'typeorm';
import { Hooks } from '../../../hooks/hooks.js';
import { Actor } from '../../../platform/actor.js';
import { Queryable } from '../../../platform/database/statement.js';
import { Tx } from '../../../platform/database/transaction.js';
import { forbidden, found, invalid } from '../../../platform/errors.js';
import { Page, PageQuery, readPage } from '../../../platform/paging.js';
import { mintCredential } from '../../../platform/secrets/credentials.js';
import { audit, initial } from '../../audit/audit.js';
import { PersonCredentials } from '../access/person-credentials.js';
import { covers, Person, widestScopeOf } from '../access/person.js';
import { lockAsAdministrator } from '../users/lock-person.js';
import { User } from '../users/user.entity.js';
import { ApiKey } from './api-key.entity.js';

export interface KeyRequest extends Pick<ApiKey, 'name' | 'scope' | 'expiresAt'> {
  /** The person whom the key acts as. */
  userId: string;
}

export interface MintedKey {
  key: ApiKey;
  secret: string;
}

function managedBy({ organisationId, id: userId, scope }: Person): FindOptionsWhere<ApiKey> {
  return scope === 'admin' ? { organisationId } : { userId };
}

@Injectable()
export class ApiKeysService {
  constructor(
    private readonly credentials: PersonCredentials,
    private readonly hooks: Hooks,
  ) {}

  list({ manager }: Queryable, person: Person, query: PageQuery): Promise<Page<ApiKey>> {
    return readPage(
      manager.createQueryBuilder(ApiKey, 'api_key').where(managedBy(person)),
      query,
      'oldest first',
    );
  }

  async create(tx: Tx, person: Person, request: KeyRequest): Promise<MintedKey> {
    const { userId, scope, expiresAt } = request;
    const isOwn = userId === person.id;
    if (!covers(person.scope, scope))
      throw forbidden(`A ${person.scope} credential cannot make a wider key.`);
    if (!isOwn && person.scope !== 'admin')
      throw forbidden('A key for another person needs the admin scope.');
    if (expiresAt && expiresAt <= new Date()) throw invalid('expiresAt', 'must be in the future');

    if (!isOwn) await lockAsAdministrator(tx, person);
    const holder = { id: userId, organisationId: person.organisationId, isActive: true };
    const user = found(await tx.lock(User, holder), 'active person');
    if (!covers(widestScopeOf(user.role), scope))
      throw invalid('scope', "must not be wider than the person's role");
    const minted = await this.mint(tx, person, request);
    if (!isOwn) await this.hooks.run(tx, 'apiKeyMadeForOther', { userId, key: minted.key, actor: person });
    return minted;
  }

  async mint(tx: Tx, actor: Actor, request: KeyRequest, chosenSecret?: string): Promise<MintedKey> {
    const { secret, hash, prefix } = mintCredential('byk_', chosenSecret);
    const { organisationId } = actor;
    const key = await tx.insertLast(ApiKey, organisationId, { ...request, prefix, organisationId, hash });
    await audit(tx, actor, 'api_key.created', key.id, initial({ ...request, prefix }));
    return { key, secret };
  }

  async revoke(tx: Tx, person: Person, id: string): Promise<void> {
    const key = found(await tx.lock(ApiKey, { ...managedBy(person), id }), 'API key');
    await tx.manager.delete(ApiKey, { id });
    await audit(tx, person, 'api_key.revoked', id);
    this.credentials.announceEnd(tx, key.userId);
  }
}
