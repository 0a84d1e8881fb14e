import { setMaxListeners } from 'node:events';
import type { ContentBlock, StopReason } from '@agentclientprotocol/sdk';
import { type Approval, BotyardError, type Run, RunFailure } from 'botyard-sdk';
import type { Agent, Session } from '../agent/agent.js';
import { log, messageOf } from '../log.js';
import type { Machine } from '../machine.js';
import { aborted, unlessAborted } from '../waiting.js';
import { answerPermission } from './permission.js';
import type { Request } from './prompt.js';
import { Narrator } from './narrator.js';
import type { Report, Workplace } from './workplace.js';

/** How long an agent may take to obey a person's Stop. */
const STOP_GRACE_MS = 10_000;
/** The same for a lowered setting or a shutdown. It is shorter, so that such work has ended within 10 seconds. */
const SHORT_GRACE_MS = 4000;

const NOTES: Partial<Record<StopReason, string>> = {
  max_tokens: 'The answer was cut off at the output limit.',
  max_turn_requests: 'The agent reached its limit of steps.',
  refusal: 'The agent refused to go on.',
  cancelled: 'The agent cancelled its turn.',
};

const forbidden = (): RunFailure =>
  new RunFailure(
    'not_allowed',
    "The machine's setting, or the organisation's ceiling, does not allow this.",
    'cancelled',
  );
const interrupted = (): RunFailure =>
  new RunFailure(
    'interrupted',
    'The connector ended during this turn, which may be partly done. It will not run again.',
  );

function refusalOf({ status, decided_by, comment }: Approval): RunFailure {
  if (status === 'expired')
    return new RunFailure('approval_expired', 'The owner did not answer in time.', 'cancelled');
  if (!decided_by) return forbidden();
  return new RunFailure('approval_denied', `The owner said no${comment ? `: ${comment}` : '.'}`, 'cancelled');
}

/** One request's way through the machine's rule and the agent. */
export class Turn {
  /** What the agent has changed, once it has stopped working. */
  report?: Report;
  /** Aborts, with the cause, when the agent must not go on. */
  private readonly halt: AbortController = new AbortController();

  constructor(
    private readonly run: Run,
    private readonly agent: Agent,
    private readonly machine: Machine,
    private readonly workplace: Workplace,
    private readonly stopping: AbortSignal,
  ) {}

  async perform(request: Request, prepare: () => Promise<ContentBlock[]>): Promise<void> {
    const approval = await this.askToStart(request);
    if (approval.status !== 'approved') throw refusalOf(approval);
    await this.workplace.enter(this.run, async () => {
      // The SDK takes status 0 for an outage, and leaves the message and its approval to the next start.
      if (this.stopping.aborted) throw new BotyardError('The connector is stopping.', 0, 'handed_over');
      const outcome = await this.run.useApproval(approval, () =>
        this.work(approval, request.placeId, prepare),
      );
      if (outcome.status !== 'done') throw interrupted();
    });
    await this.attachReport();
  }

  /** The key is the run's, so a restart finds the first approval and cannot start the turn a second time. */
  private async askToStart({ asker, text, attachments, isForward }: Request): Promise<Approval> {
    const files = attachments.map(({ file_name }) => `Attached: ${file_name}`);
    try {
      return await this.machine.ask(this.run, {
        title: `Run the agent for ${asker}`,
        description: [text, ...files].join('\n').trim(),
        always_ask: isForward,
        key: `start:${this.run.id}`,
      });
    } catch (error) {
      if (!(error instanceof BotyardError)) throw error;
      if (error.code === 'idempotency_conflict') throw interrupted();
      // The machine has been deleted.
      throw error.status === 404 ? forbidden() : error;
    }
  }

  private async work(
    approval: Approval,
    placeId: string,
    prepare: () => Promise<ContentBlock[]>,
  ): Promise<void> {
    const { halt, run } = this;
    const { signal } = halt;
    setMaxListeners(0, signal);
    const cause = (error: unknown): void => halt.abort(error);
    run.signal.throwIfAborted();
    run.signal.addEventListener('abort', () => cause(run.signal.reason), { signal });
    this.stopping.addEventListener('abort', () => cause(interrupted()), { signal });
    this.machine.forbidden(signal).then(() => cause(forbidden()), cause);
    try {
      run.status('thinking');
      const prompt = await unlessAborted(prepare(), signal);
      await this.workplace.bookModelCalls(run, signal, async () => {
        const session = await unlessAborted(this.agent.sessionFor(placeId), signal);
        const changes = await this.workplace.watchFiles();
        if (!(await unlessAborted(this.machine.honours(approval, signal), signal))) throw forbidden();
        await this.converse(session, prompt).finally(async () => (this.report = await changes()));
      });
    } finally {
      halt.abort();
    }
  }

  /** The agent's work is done, so a diff that the server refuses does not fail the run. */
  private async attachReport(): Promise<void> {
    const { file, note } = this.report ?? {};
    if (note) this.run.write(`\n\n${note}`);
    if (!file) return;
    await this.run.attach(file).catch((error: unknown) => {
      this.run.write(`\n\nThe diff could not be attached: ${messageOf(error)}`);
    });
  }

  private async converse({ client, id, hasForgotten }: Session, prompt: ContentBlock[]): Promise<void> {
    const { signal } = this.halt;
    const narrator = new Narrator(this.run);
    if (hasForgotten)
      narrator.note('This is a new session: the agent was restarted and has lost the earlier one.');
    log('The agent is working.');
    const answer = client.prompt(id, prompt, {
      onUpdate: (update) => signal.aborted || narrator.show(update),
      onPermission: (request) => answerPermission(request, this.run, this.machine, narrator, signal),
    });
    const stopReason = await Promise.race([answer, aborted(signal)]);
    if (signal.aborted) {
      await this.cancel({ client, id }, answer);
      signal.throwIfAborted();
    }
    const note = stopReason && NOTES[stopReason];
    if (note) narrator.note(note);
    narrator.finish();
  }

  private async cancel(
    { client, id }: Pick<Session, 'client' | 'id'>,
    answer: Promise<unknown>,
  ): Promise<void> {
    client.cancel(id);
    const kill = (): void => {
      log('The agent has not stopped, so it is ended.');
      void client.end(
        new RunFailure('agent_killed', 'The agent was ended, because it would not stop another turn.'),
      );
    };
    const timer = setTimeout(
      kill,
      this.halt.signal.reason instanceof RunFailure ? SHORT_GRACE_MS : STOP_GRACE_MS,
    );
    await Promise.allSettled([answer]);
    clearTimeout(timer);
  }
}
