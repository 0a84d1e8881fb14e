import { backoffMs, pause } from '../backoff.js';
import { isFinal, isTransient } from '../errors.js';
import type { BotEvent, EventType } from '../wire/events.js';

/** Somebody is waiting for these, so they do not queue behind a long handler. */
const URGENT: EventType[] = ['INTERACTION', 'SLASH_COMMAND', 'AGENT_RUN_STOPPED', 'APPROVAL_DECIDED'];

/** Handles one conversation's events in order, and different conversations at the same time. */
export class Dispatcher {
  private readonly lastInLane = new Map<string, Promise<boolean>>();
  private readonly unfinished = new Map<string, Promise<boolean>>();

  constructor(
    private readonly handle: (event: BotEvent) => Promise<void>,
    readonly report: (error: unknown, event?: BotEvent) => void,
    private readonly attempts: number,
    readonly stopping: AbortSignal,
  ) {}

  get backlog(): number {
    return this.unfinished.size;
  }

  /** Resolves to whether the event is done with. It is not, if the bot stopped first. */
  dispatch(event: BotEvent): Promise<boolean> {
    const known = this.unfinished.get(event.id);
    if (known) return known;
    const lane = URGENT.includes(event.type) ? event.id : event.data.conversation_id;
    const done: Promise<boolean> = Promise.resolve(this.lastInLane.get(lane))
      .then(() => this.persevere(event))
      .finally(() => {
        this.unfinished.delete(event.id);
        if (this.lastInLane.get(lane) === done) this.lastInLane.delete(lane);
      });
    this.lastInLane.set(lane, done);
    this.unfinished.set(event.id, done);
    return done;
  }

  async idle(): Promise<void> {
    await Promise.all(this.unfinished.values());
  }

  private async persevere(event: BotEvent): Promise<boolean> {
    let faults = 0;
    for (let failures = 1; !this.stopping.aborted; failures++) {
      try {
        await this.handle(event);
        return true;
      } catch (error) {
        // However long the server is away, that is not the event's fault.
        if (isFinal(error) || (!isTransient(error) && ++faults >= this.attempts)) {
          this.report(error, event);
          return true;
        }
        await pause(backoffMs(failures, error), this.stopping);
      }
    }
    return false;
  }
}
