import { AsyncLocalStorage } from 'node:async_hooks';
import { backoffMs, pause, waitAtMost } from '../backoff.js';
import { isFinal, isTransient } from '../errors.js';
import type { BotEvent, EventType } from '../wire/events.js';

/** One event's time in its conversation, over all attempts of its handler. */
export interface Turn {
  /** Lets the conversation's next event start. */
  stepAside: () => void;
  /** Aborts when this copy stops working, if the event will then come again. It ends a wait for a person. */
  handedOver?: AbortSignal;
  /** What each approved action gave, by approval, for an attempt that follows. */
  results: Map<string, unknown>;
}

/** Lets an approval's wait find its handler's turn, whether it is called through `chat.api` or `bot.api`. */
export const currentTurn = new AsyncLocalStorage<Turn>();

/** Somebody is waiting for these, so they do not queue behind a long handler. */
export const URGENT: EventType[] = ['INTERACTION', 'SLASH_COMMAND', 'AGENT_RUN_STOPPED', 'APPROVAL_DECIDED'];

export interface Source {
  /** Once it aborts, no handler starts. */
  signal: AbortSignal;
  /** Whether an event that is left unfinished comes again, to this copy or to another. */
  redelivers: boolean;
}

/** Handles one conversation's events in order, and different conversations at the same time. */
export class Dispatcher {
  private readonly lastTurnInLane = new Map<string, Promise<void>>();
  private readonly unfinished = new Map<string, Promise<boolean>>();
  private readonly backlogs = new Map<string, number>();

  constructor(
    private readonly handle: (event: BotEvent) => Promise<void>,
    readonly report: (error: unknown, event?: BotEvent) => void,
    private readonly limits: { attempts: number; holdMs: number },
    readonly stopping: AbortSignal,
  ) {}

  get backlog(): number {
    return this.unfinished.size;
  }

  backlogOf(conversationId: string): number {
    return this.backlogs.get(conversationId) ?? 0;
  }

  /** Resolves to whether the event is done with. It is not, if its source stopped first. */
  dispatch(event: BotEvent, source: Source = { signal: this.stopping, redelivers: false }): Promise<boolean> {
    const known = this.unfinished.get(event.id);
    if (known) return known;
    const { conversation_id: conversationId } = event.data;
    const { turnBegins, stepAside } = this.queueUp(URGENT.includes(event.type) ? event.id : conversationId);
    const turn: Turn = {
      stepAside,
      handedOver: source.redelivers ? source.signal : undefined,
      results: new Map(),
    };
    const done = turnBegins
      .then(() => this.persevere(event, turn, source.signal))
      .finally(() => {
        this.unfinished.delete(event.id);
        this.count(conversationId, -1);
        // Work that the handler left running will not be started again by anyone.
        turn.handedOver = undefined;
        stepAside();
      });
    this.unfinished.set(event.id, done);
    this.count(conversationId, 1);
    return done;
  }

  async idle(): Promise<void> {
    await Promise.all(this.unfinished.values());
  }

  /** As `idle`, but a stuck handler is not waited for, so that it cannot keep another copy from working. */
  windDown(): Promise<void> {
    return waitAtMost(this.limits.holdMs, this.idle());
  }

  private queueUp(lane: string): { turnBegins: Promise<void>; stepAside: () => void } {
    const turnBegins = this.lastTurnInLane.get(lane) ?? Promise.resolve();
    let stepAside!: () => void;
    const turnEnds: Promise<void> = new Promise<void>((resolve) => (stepAside = resolve)).then(() => {
      if (this.lastTurnInLane.get(lane) === turnEnds) this.lastTurnInLane.delete(lane);
    });
    this.lastTurnInLane.set(lane, turnEnds);
    return { turnBegins, stepAside };
  }

  private count(conversationId: string, change: number): void {
    const backlog = this.backlogOf(conversationId) + change;
    if (backlog > 0) this.backlogs.set(conversationId, backlog);
    else this.backlogs.delete(conversationId);
  }

  private async persevere(event: BotEvent, turn: Turn, signal: AbortSignal): Promise<boolean> {
    let faults = 0;
    for (let failures = 1; !signal.aborted; failures++) {
      try {
        await this.attempt(event, turn);
        return true;
      } catch (error) {
        // However long the server is away, that is not the event's fault.
        if (isFinal(error) || (!isTransient(error) && ++faults >= this.limits.attempts)) {
          this.report(error, event);
          return true;
        }
        await pause(backoffMs(failures, error), signal);
      }
    }
    return false;
  }

  /** The hold is timed for each attempt, so that a conversation keeps its order through an outage. */
  private async attempt(event: BotEvent, turn: Turn): Promise<void> {
    const handling = currentTurn.run(turn, () => this.handle(event));
    await waitAtMost(this.limits.holdMs, handling);
    turn.stepAside();
    await handling;
  }
}
