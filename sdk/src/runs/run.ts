import { type Api, blobOf, type NewFile } from '../api.js';
import type { ActionOutcome } from '../approvals.js';
import { currentTurn } from '../receiving/dispatcher.js';
import type { Approval, BotFile, NewApproval, Step, WorkingStatus } from '../wire/objects.js';
import type { RunWriter } from './run-writer.js';
import type { StepWriter } from './step-writer.js';

/** A text that it returns becomes the run's final text. */
export type RunWork = (run: Run) => Promise<string | void> | string | void;

export interface Progress {
  status: WorkingStatus;
  text: string;
  files: BotFile[];
  costMicroCents: number;
}

/** A working agent run. Changes are cheap: they are gathered and sent a few times a second. */
export class Run {
  readonly id: string;
  /** Aborts when a person stops the run or it expires. Pass it to whatever takes long. */
  readonly signal: AbortSignal;
  private stepCount: number = 0;

  constructor(
    private readonly api: Api,
    private readonly writer: RunWriter,
    private readonly steps: StepWriter,
    private readonly progress: Progress,
    private readonly report: (error: unknown) => void = console.error,
  ) {
    this.id = writer.run.id;
    this.signal = writer.ended.signal;
  }

  /** `text`, if given, replaces the text so far. */
  status(status: WorkingStatus, text: string = this.progress.text): void {
    this.progress.status = status;
    this.progress.text = text;
    this.writer.touch();
  }

  /** Adds to the text. What does not fit in one message follows in others when the run completes. */
  write(text: string): void {
    this.status('writing', this.progress.text + text);
  }

  /** Shows `work` as a step, which completes when it returns and fails when it throws. Gives what it returns. */
  async step<Result>(title: string, work: () => Result | Promise<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    // Work that starts again after a crash counts the same way, and so finds its steps.
    const id = `step-${++this.stepCount}`;
    this.showStep(id, { title, status: 'running' });
    try {
      const result = await work();
      this.showStep(id, { title, status: 'completed' });
      return result;
    } catch (error) {
      this.showStep(id, { title, status: 'failed' });
      throw error;
    }
  }

  /** Adds or changes a step of work that happens elsewhere. Long texts are cut, and steps past 200 left out. */
  showStep(id: string, step: Step): void {
    this.steps.put(id, step);
  }

  /** Lets the conversation's next event be handled while this run goes on. */
  stepAside(): void {
    currentTurn.getStore()?.stepAside();
  }

  /** A dollar is 100,000,000 micro-cents. */
  addCost(microCents: number): void {
    if (!Number.isFinite(microCents) || microCents < 0)
      throw new RangeError('A cost must be a number from 0.');
    this.progress.costMicroCents += microCents;
    this.writer.touch();
  }

  /** Uploads a file, which is attached when the run completes. An empty one is left out, and `onError` is told. */
  async attach(file: NewFile): Promise<void> {
    const data = blobOf(file.data);
    if (data.size === 0) return this.report(new Error(`${file.name} is empty, so it was not attached.`));
    this.progress.files.push(await this.api.upload(this.writer.run.conversation_id, { ...file, data }));
  }

  /** Waits for a person's decision. Act on it through `useApproval`. */
  async askApproval(request: NewApproval): Promise<Approval> {
    const { status } = this.progress;
    this.status('waiting_for_user');
    const { conversation_id } = this.writer.run;
    const approval = await this.api.askApproval(
      conversation_id,
      { ...request, agent_run_id: this.id },
      this.signal,
    );
    this.status(status);
    return approval;
  }

  /** Runs `action` if the approval was given and the run is not stopped, and at most once, even across a crash. */
  async useApproval<Result>(
    approval: Approval,
    action: () => Result | Promise<Result>,
  ): Promise<ActionOutcome<Result>> {
    this.signal.throwIfAborted();
    return this.api.useApproval(approval, action);
  }
}
