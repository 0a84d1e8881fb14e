import { Injectable } from '@nestjs/common';
import { Hooks } from '../../hooks/hooks.js';
import { byId } from '../../platform/collections.js';
import { Database } from '../../platform/database/database.js';
import { prepared } from '../../platform/database/statement.js';
import { Signals } from '../../platform/signals/signals.js';
import { Watch } from '../../platform/signals/watch.js';

const TOPIC = 'run-ended';
const READ_WORKING = prepared<{ id: string }>(
  'working-runs-among',
  'SELECT id FROM agent_runs WHERE id = ANY ($1) AND completed_at IS NULL',
);

/** Tells work that is being done for a run, on any node, when the run has ended. */
@Injectable()
export class RunWatch {
  private readonly working = new Watch<object>(async (ids) =>
    byId(await this.database.run(READ_WORKING, [ids])),
  );

  constructor(
    private readonly database: Database,
    signals: Signals,
    hooks: Hooks,
  ) {
    signals.on(TOPIC, this.working.hint);
    hooks.on('runEnded', 'runs', (tx, { runId }) =>
      Promise.resolve(signals.sendAfterCommit(tx, TOPIC, runId)),
    );
  }

  /** Aborts `stop` with `reason` if the run ends while `work` goes on. */
  during<Result>(
    runId: string,
    stop: AbortController,
    reason: Error,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const objection = (run?: object): Error | undefined => (run ? undefined : reason);
    return this.working.during(runId, { objection, abort: (cause) => stop.abort(cause) }, work);
  }
}
