import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { Tx } from '../../platform/database/transaction.js';
import { AgentRun } from '../runs/agent-run.entity.js';
import { RunLifecycle } from '../runs/run-lifecycle.js';
import { lockRun } from '../runs/run-lookup.js';
import { Trigger } from './triggers/trigger.entity.js';

const RESTORED = {
  status: 'failed',
  errorCode: 'restored',
  publicText:
    'Botyard was restored from a backup that was taken during this answer. I may have done the work since, so check before you ask again.',
} as const;

/** A backup's hosted work is not carried on, because its tools may have been called since. */
@Injectable()
export class RestoredWork {
  constructor(
    private readonly lifecycle: RunLifecycle,
    hooks: Hooks,
  ) {
    hooks.on('backupRestored', 'hosting', (tx) => this.giveUp(tx));
  }

  private async giveUp(tx: Tx): Promise<void> {
    await tx.manager.deleteAll(Trigger);
    for (const run of await tx.manager.findBy(AgentRun, { isHosted: true, completedAt: IsNull() }))
      await this.lifecycle.change(tx, await lockRun(tx, run), {
        ...RESTORED,
        sequence: run.sequence + 1,
        fileIds: [],
      });
  }
}
