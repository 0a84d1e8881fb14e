import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { conflict, found } from '../../platform/errors.js';
import { AgentRun } from '../runs/agent-run.entity.js';
import { isTerminal } from '../runs/run-status.js';
import { RunWatch } from '../runs/run-watch.js';

/** Ties model calls to the runs that they are booked to. */
@Injectable()
export class RunCalls {
  constructor(
    private readonly database: Database,
    private readonly runs: RunWatch,
  ) {}

  /** Does `work` if the run is a working one of this bot, and fires `stop` when it ends. */
  during(botId: string, id: string, stop: AbortController, work: () => Promise<void>): Promise<void> {
    const ended = conflict('The run of X-Botyard-Run-Id has ended.');
    return this.runs.during(id, stop, ended, async () => {
      const run = found(await this.database.manager.findOneBy(AgentRun, { id, botId }), 'run of this bot');
      if (isTerminal(run.status)) throw ended;
      await work();
    });
  }
}
