import { setTimeout as sleep } from 'node:timers/promises';
import { Bot } from '../../bots/registry/bot.entity.js';
import { Message, MOST_TEXT } from '../../chat/messages/message.entity.js';
import { botActor } from '../../platform/actor.js';
import { Tx } from '../../platform/database/transaction.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { cutTo } from '../../platform/text.js';
import { isTerminal } from '../runs/agent-run.entity.js';
import { ProgressQueue } from '../runs/progress-queue.js';
import { RunLifecycle, RunState } from '../runs/run-lifecycle.js';
import { LockedRun, lockRun } from '../runs/run-lookup.js';
import { HostedRun } from './hosted-run.entity.js';
import { NewEntry, RunSoFar, Transcript } from './transcript.js';
import { Answering, Change, TextStream } from './venue.js';

/** People read no faster, and each write stores the whole text again. */
const STREAM_PAUSE_MS = 200;
/** A node's streams share this many writes, so that a crowd of answers shows in larger pieces and leaves room for sends. */
const WRITES_PER_SECOND = 700;
/** This many characters of a text cost as much again as its write. */
const CHARACTERS_PER_WRITE = 3000;
let openStreams = 0;

/** The run was stopped, or lost its bot or its message, while the loop worked on it. */
export class RunEnded extends Error {}

/** A run as a turn finds it. */
export interface OpenRun {
  run: HostedRun;
  bot: Bot;
  message: Pick<Message, 'id' | 'msgIndex'>;
  progress: RunSoFar;
}

/** The work on a hosted run in a chat. Every write of the loop goes through it. */
export class Turn extends Answering {
  readonly run: HostedRun;
  readonly message: OpenRun['message'];
  readonly progress: RunSoFar;
  /** As of this turn's last write. */
  bot: Bot;
  readonly placeKey: string;

  private sequence: number = 0;

  constructor(
    { run, bot, message, progress }: OpenRun,
    signal: AbortSignal,
    lease: Lease,
    private readonly transcript: Transcript,
    private readonly lifecycle: RunLifecycle,
    private readonly progressQueue: ProgressQueue,
  ) {
    super(signal, lease);
    [this.run, this.bot, this.message, this.progress] = [run, bot, message, progress];
    this.placeKey = [run.botId, run.conversationId, run.threadId].join();
  }

  record(change: Change, entries: NewEntry[] = []): Promise<Change> {
    if (entries.length === 0) return this.write(() => change, { locksBot: false });
    return this.write(async (tx) => {
      await this.transcript.append(tx, this.run, entries);
      return change;
    });
  }

  /**
   * Stores one step: what `work` writes, and its change. It commits only while the lease is held and the run works. A
   * step that touches no call or entry needs no lock on the bot, for which all of a busy bot's runs would queue.
   */
  async write<Result extends Change>(
    work: (tx: Tx, locked: LockedRun) => Result | Promise<Result>,
    { locksBot = true }: { locksBot?: boolean } = {},
  ): Promise<Result> {
    const { result, locked } = await this.lease.transaction(async (tx) => {
      const { id, botId, conversationId } = this.run;
      if (locksBot) await tx.lock(Bot, { id: botId });
      const locked = await lockRun(tx, { id, botId, conversationId, messageId: this.message.id });
      if (isTerminal(locked.run.status)) throw new RunEnded();
      const result = await work(tx, locked);
      // A copy is changed, since the transaction may be started over.
      if (result.store) await tx.update(Object.assign(new HostedRun(), this.run), result.store);
      const state = { publicText: locked.run.publicText, errorCode: '', fileIds: [], ...result.show };
      await this.lifecycle.change(tx, locked, { ...state, sequence: locked.run.sequence + 1 });
      return { result, locked };
    });
    Object.assign(this.run, result.store);
    [this.sequence, this.bot] = [locked.run.sequence, locked.bot];
    return result;
  }

  /** Shows the text that `work` streams in the run's message: the first piece at once, then a few times a second. */
  async stream<Result>(work: (stream: TextStream) => Promise<Result>): Promise<Result> {
    let pause = new AbortController();
    let writing: Promise<void> | undefined;
    const keepShowing = async ({ signal }: AbortController): Promise<void> => {
      for (let shown = ''; shown !== this.streamed && !signal.aborted;) {
        const { streamed } = this;
        // The next write shows what a failed one missed, and the answer's end is written another way.
        if (await this.show(streamed).catch(() => false)) shown = streamed;
        const writes = 1 + Math.min(streamed.length, MOST_TEXT) / CHARACTERS_PER_WRITE;
        const pauseMs = Math.max(STREAM_PAUSE_MS, (1000 * openStreams * writes) / WRITES_PER_SECOND);
        await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
      }
      writing = undefined;
    };
    const stop = async (): Promise<void> => {
      pause.abort();
      await writing;
      pause = new AbortController();
    };

    this.streamed = '';
    openStreams++;
    try {
      return await work({
        add: (piece) => {
          // The run's message holds no more than this. The rest appears when the answer is whole.
          if (this.streamed.length > 2 * MOST_TEXT) return;
          this.streamed += piece;
          writing ??= keepShowing(pause);
        },
        discard: () => stop().then(() => void (this.streamed = '')),
      });
    } finally {
      openStreams--;
      await stop();
    }
  }

  /** Each write builds on this turn's last, so none lands once another node has taken the run over. */
  private async show(streamed: string): Promise<boolean> {
    const after = this.sequence;
    const publicText = cutTo(this.textWith(streamed), MOST_TEXT);
    const state: RunState = {
      status: 'writing',
      sequence: after + 1,
      publicText,
      errorCode: '',
      fileIds: [],
    };
    if (!(await this.progressQueue.tryReport(botActor(this.bot), { runId: this.run.id, state, after })))
      return false;
    this.sequence = state.sequence;
    return true;
  }
}
