import { isDeepStrictEqual } from 'node:util';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { readRow } from '../../../platform/database/row-statements.js';
import { Tx } from '../../../platform/database/transaction.js';
import { Lease } from '../../../platform/leased-work/lease.js';
import { AgentRun } from '../../runs/agent-run.entity.js';
import { RunLifecycle, RunState } from '../../runs/run-lifecycle.js';
import { LockedRun, lockRun } from '../../runs/run-lookup.js';
import { isTerminal } from '../../runs/run-status.js';
import { HostedAnswer } from '../hosted-answer.entity.js';
import { Attachment } from '../prompt/utterances.js';

/** The run was stopped, or lost its bot or its message, while the loop worked on it. */
export class RunEnded extends Error {}

export type Showing = Pick<RunState, 'status'> & Partial<Omit<RunState, 'sequence'>>;

/** One node's work on one hosted run, for as long as it holds the lease. */
export class Turn {
  /** The run's `sequence` after this turn's last write. */
  sequence: number = 0;
  /** As of this turn's last write. */
  bot!: Bot;
  /** The run's message, known from the first write on. */
  messageId!: string;
  /** The texts of attachments, which are costly to read again for each model call. */
  readonly attachments = new Map<string, Attachment>();

  constructor(
    readonly answer: HostedAnswer,
    /** Fires when the run ends, the lease is lost or the node stops. */
    readonly signal: AbortSignal,
    private readonly lease: Lease,
    private readonly lifecycle: RunLifecycle,
  ) {}

  /**
   * Stores one step: whatever `work` writes, with the answer as `work` leaves it and the status that it gives. It
   * commits only while the lease is held and the run is working. `work` changes a copy of the answer, since a
   * transaction may be started over.
   */
  async write<Result extends { show: Showing }>(
    work: (tx: Tx, answer: HostedAnswer, locked: LockedRun) => Result | Promise<Result>,
  ): Promise<Result> {
    const { result, answer, locked } = await this.lease.transaction(async (tx) => {
      const { id, botId } = this.answer;
      // The bot's lock comes first in the lock order, and asking for an approval will need it.
      const [, seen] = await Promise.all([tx.lock(Bot, { id: botId }), readRow(tx, AgentRun, id)]);
      const locked = await lockRun(tx, seen);
      if (isTerminal(locked.run.status)) throw new RunEnded();
      const answer = structuredClone(this.answer);
      const result = await work(tx, answer, locked);
      if (!isDeepStrictEqual({ ...answer }, { ...this.answer }))
        await tx.manager.update(
          HostedAnswer,
          { id },
          { lane: answer.lane, rounds: answer.rounds, fileIds: answer.fileIds },
        );
      const state = { publicText: locked.run.publicText, errorCode: '', fileIds: [], ...result.show };
      await this.lifecycle.change(tx, locked, { ...state, sequence: locked.run.sequence + 1 });
      return { result, answer, locked };
    });
    Object.assign(this.answer, answer);
    [this.sequence, this.bot, this.messageId] = [locked.run.sequence, locked.bot, locked.message.id];
    return result;
  }
}
