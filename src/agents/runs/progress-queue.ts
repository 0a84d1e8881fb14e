import { Injectable } from '@nestjs/common';
import { loadPolicies } from '../../bots/settings/policy.js';
import { ProgressTexts } from '../../chat/messages/writing/progress-texts.js';
import { BotActor } from '../../platform/actor.js';
import { Batcher } from '../../platform/batcher.js';
import { byId } from '../../platform/collections.js';
import { Database } from '../../platform/database/database.js';
import { Tx } from '../../platform/database/transaction.js';
import { AgentRun, contentOf, isTerminal } from './agent-run.entity.js';
import {
  LOCK_CONVERSATIONS_OF_RUNS,
  ProgressingRun,
  READ_WORKING_RUNS,
  WRITE_PROGRESS,
} from './progress-queue.sql.js';
import { RunLifecycle, RunState } from './run-lifecycle.js';
import { RunReport } from './runs.service.js';

export interface ProgressReport extends RunReport {
  /** Applies it only to a run at exactly this `sequence`. */
  after?: number;
}

interface Waiting extends ProgressReport {
  bot: BotActor;
  state: RunState;
}

function canApply(
  run: ProgressingRun,
  { bot, state, costMicroCents = 0, after = run.sequence }: Waiting,
): boolean {
  return (
    run.botId === bot.id &&
    run.sequence === after &&
    state.sequence > after &&
    costMicroCents <= run.costMicroCents
  );
}

/**
 * The quick way for a working run's progress, which comes several times a second from each. Updates that arrive
 * together share a transaction on one connection, so that however many there are, they leave the pool to sends.
 */
@Injectable()
export class ProgressQueue {
  private readonly batches = new Batcher<Waiting, AgentRun | undefined>(
    { roundsAtOnce: 1, size: 200, restMs: 20 },
    (updates) => this.database.transaction((tx) => this.write(tx, updates)),
  );

  constructor(
    private readonly database: Database,
    private readonly lifecycle: RunLifecycle,
    private readonly texts: ProgressTexts,
  ) {}

  /**
   * Gives the run once the update is committed. It gives nothing, and has written nothing, for whatever is not plain
   * progress: an end, a new cost, a repeat, a refusal or a busy conversation. `RunsService.report` handles those.
   */
  async tryReport(bot: BotActor, { state, ...progress }: ProgressReport): Promise<AgentRun | undefined> {
    return state && !isTerminal(state.status) ? this.batches.add({ ...progress, bot, state }) : undefined;
  }

  /** A run is ended when its bot leaves or its message is deleted, so a working one needs neither checked. */
  private async write(tx: Tx, updates: Waiting[]): Promise<(AgentRun | undefined)[]> {
    const ids = updates.map(({ runId }) => runId);
    const [conversations, working, policyIn] = await Promise.all([
      tx.run(LOCK_CONVERSATIONS_OF_RUNS, [ids]),
      tx.run(READ_WORKING_RUNS, [ids]),
      loadPolicies(
        tx,
        updates.map(({ bot }) => bot.organisationId),
      ),
    ]);
    const locked = byId(conversations);
    const runs = byId(working.filter(({ conversationId }) => locked.has(conversationId)));
    const changed = new Map<string, AgentRun>();
    const results = updates.map((update) => {
      const before = changed.get(update.runId) ?? runs.get(update.runId);
      if (!before || !canApply(before, update)) return undefined;
      const derived = this.lifecycle.enter(before, update.state.status, policyIn(update.bot.organisationId));
      const run = { ...before, ...update.state, ...derived };
      changed.set(run.id, run);
      return run;
    });
    if (changed.size === 0) return results;

    const written = [...changed.values()];
    tx.dispatch(WRITE_PROGRESS, [[...changed.keys()], JSON.stringify(written)]);
    await this.texts.rewrite(
      tx,
      written.map((run) => ({
        conversationId: run.conversationId,
        messageId: run.messageId,
        isMirrored: locked.get(run.conversationId)?.isMirror === true,
        ...contentOf(run),
      })),
    );
    return results;
  }
}
