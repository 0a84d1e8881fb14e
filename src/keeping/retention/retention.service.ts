import { Injectable } from '@nestjs/common';
import { auditChanges } from '../../people/audit/audit.js';
import { lockAsAdministrator } from '../../people/identity/users/lock-person.js';
import { PersonActor } from '../../platform/actor.js';
import { Queryable } from '../../platform/database/statement.js';
import { changesOf, Tx } from '../../platform/database/transaction.js';
import { RetentionPolicy } from './retention.entity.js';

export interface Retention {
  messageDays: number | null;
}

@Injectable()
export class RetentionService {
  async read({ manager }: Queryable, organisationId: string): Promise<Retention> {
    return {
      messageDays: (await manager.findOneBy(RetentionPolicy, { organisationId }))?.messageDays ?? null,
    };
  }

  async update(tx: Tx, admin: PersonActor, { messageDays }: Retention): Promise<Retention> {
    const { organisationId } = admin;
    await lockAsAdministrator(tx, admin);
    const changes = changesOf(await this.read(tx, organisationId), { messageDays });
    if (messageDays === null) await tx.manager.delete(RetentionPolicy, { organisationId });
    else await tx.manager.upsert(RetentionPolicy, { organisationId, messageDays }, ['organisationId']);
    await auditChanges(tx, admin, 'retention.updated', organisationId, changes);
    return { messageDays };
  }
}
