import { keepConnected, pause } from '../backoff.js';
import type { Connection } from '../connection.js';
import { eventsLost } from '../errors.js';
import type { BotEvent } from '../wire/events.js';
import type { Routes } from '../wire/objects.js';
import { type Dispatcher, URGENT } from './dispatcher.js';
import { FinishedEvents } from './finished-events.js';
import type { Shift } from './lease.js';

const PAGE = 500;
/** The most unfinished events of one conversation in memory. Urgent ones may take as many places again. */
const MOST_BACKLOG = 200;
/** Keeps a busy bot within the server's limit on reads. */
const BREATH_MS = 20;

type Poll = Routes['GET /bot/events'];

export interface PollOptions {
  /** Passes over the events from before this start, in place of handling them. */
  skipBacklog?: boolean;
}

/**
 * Reads the log to its end, however slow the handlers are. A conversation that has too many unfinished events
 * falls behind: its new ones stay on the server, and are read by themselves when it has room again.
 */
export class Poller {
  private cursor?: string;
  /** For each conversation that is behind, the cursor before the first event that was left on the server. */
  private readonly behind = new Map<string, string | undefined>();
  private readonly finished: FinishedEvents;
  private isCatchingUp: boolean = false;

  constructor(
    private readonly connection: Connection,
    private readonly dispatcher: Dispatcher,
    private readonly shift: Shift,
    private readonly options: PollOptions,
  ) {
    this.finished = new FinishedEvents(connection, shift.signal);
  }

  async run(): Promise<void> {
    await keepConnected(this.shift.signal, this.dispatcher.report, async () => {
      await this.readOn();
      await this.catchUp();
      await pause(BREATH_MS, this.shift.signal);
    });
    await this.dispatcher.windDown();
    await this.finished.reporting;
  }

  private async readOn(): Promise<void> {
    const waitIfBehind = this.isCatchingUp ? 0 : 1;
    const page = await this.read({
      cursor: this.cursor,
      limit: PAGE,
      wait: this.behind.size > 0 ? waitIfBehind : 30,
    });
    if (page.events_lost) this.dispatcher.report(eventsLost());
    this.admit(page, this.cursor);
    this.cursor = page.next_cursor;
  }

  private async catchUp(): Promise<void> {
    this.isCatchingUp = false;
    for (const [conversationId, cursor] of [...this.behind]) {
      const room = MOST_BACKLOG - this.dispatcher.backlogOf(conversationId);
      if (room <= 0) continue;
      this.isCatchingUp = true;
      const page = await this.read({ conversation_id: conversationId, cursor, limit: room });
      this.behind.delete(conversationId);
      this.admit(page, cursor);
      if (page.has_more) this.fallBehind(conversationId, page.next_cursor);
    }
  }

  private read(query: Poll['query']): Promise<Poll['answer']> {
    this.finished.forgetReported();
    const input = { query: { ...query, unfinished: true }, signal: this.shift.signal, patienceMs: 0 };
    return this.connection.call('GET /bot/events', input);
  }

  private admit({ events }: Poll['answer'], pageCursor: string | undefined): void {
    const { botId, startedAt } = this.shift;
    for (const [
      index,
      { event_id: id, event_type: type, payload_json, created_at, cursor },
    ] of events.entries()) {
      if (this.finished.has(cursor!)) continue;
      const event = { id, botId, type, data: JSON.parse(payload_json) as unknown } as BotEvent;
      if (this.options.skipBacklog && created_at < startedAt) this.finished.add(cursor!);
      else if (this.hasRoomFor(event)) void this.handle(event, cursor!);
      else this.fallBehind(event.data.conversation_id, events[index - 1]?.cursor ?? pageCursor);
    }
  }

  private hasRoomFor({ type, data: { conversation_id } }: BotEvent): boolean {
    const backlog = this.dispatcher.backlogOf(conversation_id);
    if (URGENT.includes(type)) return backlog < 2 * MOST_BACKLOG;
    return backlog < MOST_BACKLOG && !this.behind.has(conversation_id);
  }

  private fallBehind(conversationId: string, cursor: string | undefined): void {
    if (!this.behind.has(conversationId)) this.behind.set(conversationId, cursor);
  }

  private async handle(event: BotEvent, cursor: string): Promise<void> {
    const isDone = await this.dispatcher.dispatch(event, { signal: this.shift.signal, redelivers: true });
    if (isDone) this.finished.add(cursor);
    // A handler from an earlier shift can give up during this one. With no cursor, all that is unfinished is read.
    else this.behind.set(event.data.conversation_id, undefined);
  }
}
