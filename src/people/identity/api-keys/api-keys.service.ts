import { Injectable } from '@nestjs/common';
import { FindOptionsWhere } from 'typeorm';
import { Actor, audit, initial } from '../../audit/audit.js';
import { Hooks } from '../../../hooks/hooks.js';
import { Database } from '../../../platform/database/database.js';
import { Tx } from '../../../platform/database/transaction.js';
import { forbidden, found, invalid } from '../../../platform/errors.js';
import { mapPage, Page, PageQuery, readPage } from '../../../platform/paging.js';
import { mintCredential } from '../../../platform/secrets/credentials.js';
import { PersonCredentials } from '../access/person-credentials.js';
import { covers, Person, widestScopeOf } from '../access/person.js';
import { User } from '../users/user.entity.js';
import { ApiKeyView, apiKeyView, CreateApiKey, NewApiKey } from './api-key.dto.js';
import { ApiKey } from './api-key.entity.js';

function managedBy({ organisationId, userId, scope }: Person): FindOptionsWhere<ApiKey> {
  return scope === 'admin' ? { organisationId } : { userId };
}

@Injectable()
export class ApiKeysService {
  constructor(
    private readonly database: Database,
    private readonly credentials: PersonCredentials,
    private readonly hooks: Hooks,
  ) {}

  async list(person: Person, query: PageQuery): Promise<Page<ApiKeyView>> {
    const rows = this.database.manager.createQueryBuilder(ApiKey, 'api_key').where(managedBy(person));
    return mapPage(await readPage(rows, query, 'oldest first'), apiKeyView);
  }

  create(person: Person, input: CreateApiKey): Promise<NewApiKey> {
    const userId = input.userId ?? person.userId;
    const isOwn = userId === person.userId;
    if (!covers(person.scope, input.scope))
      throw forbidden(`A ${person.scope} credential cannot make a wider key.`);
    if (!isOwn && person.scope !== 'admin')
      throw forbidden('A key for another person needs the admin scope.');
    if (input.expiresAt && new Date(input.expiresAt) <= new Date())
      throw invalid('expiresAt', 'must be in the future');

    return this.database.transaction(async (tx) => {
      const holder = { id: userId, organisationId: person.organisationId, isActive: true };
      const user = found(await tx.lock(User, holder), 'active person');
      if (!covers(widestScopeOf(user.role), input.scope))
        throw invalid('scope', "must not be wider than the person's role");
      const key = await this.mint(tx, person, user, input);
      if (!isOwn) {
        await this.hooks.run(tx, 'apiKeyMadeForOther', { userId, makerName: person.name, key });
      }
      return key;
    });
  }

  async mint(
    tx: Tx,
    actor: Actor,
    user: User,
    input: CreateApiKey,
    chosenSecret?: string,
  ): Promise<NewApiKey> {
    const { secret, hash, prefix } = mintCredential('byk_', chosenSecret);
    const expiresAt = input.expiresAt ? new Date(input.expiresAt) : null;
    const values = { userId: user.id, name: input.name, scope: input.scope, prefix, expiresAt };
    const { organisationId } = user;
    const key = await tx.insertLast(ApiKey, organisationId, { ...values, organisationId, hash });
    await audit(tx, actor, 'api_key.created', key.id, initial(values));
    return { ...apiKeyView(key), key: secret };
  }

  revoke(person: Person, id: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const key = found(await tx.lock(ApiKey, { ...managedBy(person), id }), 'API key');
      await tx.manager.delete(ApiKey, { id });
      await audit(tx, person, 'api_key.revoked', id);
      this.credentials.announceEnd(tx, key.userId);
    });
  }
}
