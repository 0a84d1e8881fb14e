import { Injectable } from '@nestjs/common';
import { auditChanges } from '../../../people/audit/audit.js';
import { Actor } from '../../../platform/actor.js';
import { Queryable } from '../../../platform/database/statement.js';
import { changesOf, Tx } from '../../../platform/database/transaction.js';
import { thisMonth } from '../../../platform/time.js';
import { MeteredMonth } from '../meter/metered-month.entity.js';
import { Budget, Caps } from './budget.entity.js';

export interface MonthBudget extends Caps {
  month: string;
  spentMicroCents: number;
}

export async function capsOf({ manager }: Queryable, organisationId: string): Promise<Caps> {
  const budget = await manager.findOneBy(Budget, { organisationId });
  return {
    maxSpendMicroCents: budget?.maxSpendMicroCents ?? null,
    maxSpendPerOwnerMicroCents: budget?.maxSpendPerOwnerMicroCents ?? null,
  };
}

@Injectable()
export class BudgetService {
  async read(db: Queryable, { organisationId }: Actor): Promise<MonthBudget> {
    const month = thisMonth();
    const metered = await db.manager.findOneBy(MeteredMonth, { holderId: organisationId, month });
    return { ...(await capsOf(db, organisationId)), month, spentMicroCents: metered?.spent ?? 0 };
  }

  async update(tx: Tx, actor: Actor, patch: Partial<Caps>): Promise<MonthBudget> {
    const { organisationId } = actor;
    await tx.takeTurn(`model budget ${organisationId}`);
    const caps = await capsOf(tx, organisationId);
    await tx.manager.upsert(Budget, { ...caps, ...patch, organisationId }, ['organisationId']);
    await auditChanges(tx, actor, 'budget.updated', organisationId, changesOf(caps, patch));
    return this.read(tx, actor);
  }
}
