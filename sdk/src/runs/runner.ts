import type { Api } from '../api.js';
import type { Place } from '../chat.js';
import { isTransient } from '../errors.js';
import { splitMarkdown } from '../split-markdown.js';
import type { AgentRun, RunChange } from '../wire/objects.js';
import { RunWriter } from './run-writer.js';
import { type Progress, Run, type RunWork } from './run.js';
import { StepWriter } from './step-writer.js';

/** Thrown by a run's work, it ends the run with a cause that the people in the chat may read. */
export class RunFailure extends Error {
  override readonly name: string = 'RunFailure';

  constructor(
    /** The run's `error_code`. */
    readonly code: string,
    message: string,
    readonly status: 'failed' | 'cancelled' = 'failed',
  ) {
    super(message);
  }
}

/** Takes each of a bot's runs from its creation to its end. */
export class Runner {
  private readonly working = new Map<string, RunWriter>();

  constructor(
    private readonly heartbeatMs: number,
    private readonly report: (error: unknown) => void,
  ) {}

  markStopped(runId: string): void {
    this.working.get(runId)?.markStopped();
  }

  async perform(api: Api, place: Place, work: RunWork, widgetId?: string): Promise<AgentRun> {
    const body = {
      conversation_id: place.conversationId,
      parent_message_id: place.threadId,
      trigger_message_id: place.triggerMessageId,
      widget_id: widgetId,
    };
    const created = await api.call('POST /bot/agent_runs', { body, key: api.keyFor('run', body) });
    const run = created.agent_run;
    // An event that is handled again finds its run: ended, or to be taken up where a crash left it.
    if (run.is_terminal) return run;

    const writer = new RunWriter(api, run, this.heartbeatMs);
    const progress: Progress = {
      status: 'accepted',
      text: '',
      files: [],
      costMicroCents: created.cost_micro_cents ?? 0,
    };
    this.working.set(run.id, writer);
    try {
      await this.complete(api, writer, progress, work);
    } catch (error) {
      // An outage is not the work's fault: the event is handled again, and finds the run still working.
      if (isTransient(error)) throw error;
      await this.fail(writer, progress, error);
    } finally {
      this.working.delete(run.id);
    }

    if (writer.run.status === 'completed') {
      const [, ...overflow] = splitMarkdown(progress.text);
      for (const part of overflow) await api.send(place.conversationId, part, { threadId: place.threadId });
    }
    return writer.run;
  }

  private async complete(api: Api, writer: RunWriter, progress: Progress, work: RunWork): Promise<void> {
    const steps = new StepWriter(api, writer.run.id, this.report);
    writer.follow(() => changeOf(progress));
    try {
      const result = await work(new Run(api, writer, steps, progress, this.report));
      if (typeof result === 'string') progress.text = result;
    } finally {
      await steps.sent();
      await writer.stopFollowing();
    }
    const attachments = progress.files.map(({ file_id }) => ({ file_id }));
    await writer.finish({ ...changeOf(progress), status: 'completed', attachments });
  }

  /** Any error but a `RunFailure` goes to the bot's author alone: its message may hold a prompt or a secret. */
  private async fail(writer: RunWriter, progress: Progress, error: unknown): Promise<void> {
    if (error instanceof RunFailure) {
      // The cause comes first, because only the start of a long text is kept.
      const text = `${error.message}\n\n${progress.text}`.trimEnd();
      return writer.finish({
        ...changeOf({ ...progress, text }),
        status: error.status,
        error_code: error.code,
      });
    }
    const { aborted, reason } = writer.ended.signal as { aborted: boolean; reason?: Error };
    if (reason?.name !== 'AbortError') this.report(aborted ? reason : error);
    await writer.finish({ ...changeOf(progress), status: 'failed', error_code: 'handler_error' });
  }
}

function changeOf(progress: Progress): RunChange {
  const [public_text] = splitMarkdown(progress.text);
  return {
    status: progress.status,
    public_text,
    cost_micro_cents: Math.ceil(progress.costMicroCents) || undefined,
  };
}
