import { setTimeout as sleep } from 'node:timers/promises';
import { MOST_TEXT } from '../../../chat/messages/own-message.js';
import { botActor } from '../../../platform/actor.js';
import { cutTo } from '../../../platform/text.js';
import { ProgressQueue } from '../../runs/progress-queue.js';
import { RunState } from '../../runs/run-lifecycle.js';
import { Turn } from './turn.js';

/** People read no faster, and each write stores the whole text again. */
const PAUSE_MS = 200;

/** Shows a model's text in its run's message: the first piece at once, and then a few times a second. */
export class StreamedText {
  private text: string = '';
  private shown: string = '';
  private writing?: Promise<void>;
  private readonly ended: AbortController = new AbortController();

  constructor(
    private readonly turn: Turn,
    private readonly progress: ProgressQueue,
  ) {}

  readonly add = (piece: string): void => {
    // The run's message holds no more than this. The rest appears when the answer is whole.
    if (this.text.length > 2 * MOST_TEXT) return;
    this.text += piece;
    this.writing ??= this.keepShowing();
  };

  async end(): Promise<void> {
    this.ended.abort();
    await this.writing;
  }

  private async keepShowing(): Promise<void> {
    const { signal } = this.ended;
    do {
      // The next write shows what a failed one missed, and the answer's end is written another way.
      await this.show().catch(() => undefined);
      await sleep(PAUSE_MS, undefined, { signal }).catch(() => undefined);
    } while (this.shown !== this.text && !signal.aborted);
    this.writing = undefined;
  }

  /** Each write builds on this turn's last, so none lands once another node has taken the run over. */
  private async show(): Promise<void> {
    const { text, turn } = this;
    const after = turn.sequence;
    const state: RunState = {
      status: 'writing',
      sequence: after + 1,
      publicText: cutTo(text.trim(), MOST_TEXT),
      errorCode: '',
      fileIds: [],
    };
    if (!(await this.progress.tryReport(botActor(turn.bot), { runId: turn.answer.id, state, after }))) return;
    turn.sequence = state.sequence;
    this.shown = text;
  }
}
