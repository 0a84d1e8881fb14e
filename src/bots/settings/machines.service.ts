import { Injectable } from '@nestjs/common';
import { audit, auditChanges, initial } from '../../people/audit/audit.js';
import { Person } from '../../people/identity/access/person.js';
import { Database } from '../../platform/database/database.js';
import { Tx } from '../../platform/database/transaction.js';
import { found, invalid } from '../../platform/errors.js';
import { Claim } from '../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../platform/idempotency/idempotency.js';
import { requireSomeField } from '../../platform/input/input.pipe.js';
import { mapPage, Page, PageQuery, readPage } from '../../platform/paging.js';
import { LocalExecution, underCeiling } from './local-execution.js';
import { CreateMachine, MachineView, machineView, UpdateMachine } from './machine.dto.js';
import { Machine } from './machine.entity.js';
import { policyOf } from './policy.js';

@Injectable()
export class MachinesService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
  ) {}

  async list({ userId, organisationId }: Person, query: PageQuery): Promise<Page<MachineView>> {
    const { localExecutionCeiling } = await policyOf(this.database, organisationId);
    const rows = this.database.manager.createQueryBuilder(Machine, 'machine').where({ userId });
    return mapPage(await readPage(rows, query, 'oldest first'), (machine) =>
      machineView(machine, localExecutionCeiling),
    );
  }

  create(person: Person, input: CreateMachine, claim?: Claim): Promise<MachineView> {
    return this.idempotency.once(claim, async (tx) => {
      const ceiling = await this.ceilingOver(tx, person, input.localExecution);
      const values = {
        name: input.name,
        localExecution: input.localExecution ?? underCeiling('ask_every_time', ceiling),
      };
      const machine = await tx.insertLast(Machine, person.userId, { ...values, userId: person.userId });
      await audit(tx, person, 'machine.created', machine.id, initial(values));
      return machineView(machine, ceiling);
    });
  }

  update(person: Person, id: string, patch: UpdateMachine): Promise<MachineView> {
    requireSomeField(patch);
    return this.database.transaction(async (tx) => {
      const machine = found(await tx.lock(Machine, { id, userId: person.userId }), 'machine');
      const ceiling = await this.ceilingOver(tx, person, patch.localExecution);
      await auditChanges(tx, person, 'machine.updated', id, await tx.update(machine, patch));
      return machineView(machine, ceiling);
    });
  }

  delete(person: Person, id: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      found(await tx.lock(Machine, { id, userId: person.userId }), 'machine');
      await tx.manager.delete(Machine, { id });
      await audit(tx, person, 'machine.deleted', id);
    });
  }

  /** The organisation's ceiling; 400 if `wanted` is above it. */
  private async ceilingOver(
    tx: Tx,
    { organisationId }: Person,
    wanted?: LocalExecution,
  ): Promise<LocalExecution> {
    const { localExecutionCeiling: ceiling } = await policyOf(tx, organisationId);
    if (wanted && underCeiling(wanted, ceiling) !== wanted) {
      throw invalid('localExecution', `must not be above the organisation's ceiling, ${ceiling}`);
    }
    return ceiling;
  }
}
