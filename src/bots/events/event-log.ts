import { Injectable } from '@nestjs/common';
import { Hooks } from '../../hooks/hooks.js';
import { newId } from '../../platform/database/row.js';
import { Tx } from '../../platform/database/transaction.js';
import { Chores } from '../../platform/leased-work/chores.js';
import { eraseMessageFromEvents } from './event-erasure.js';
import { APPEND_EVENTS } from './event-log.sql.js';
import { EventType } from './event-types.js';
import { EventWatchers } from './event-watchers.js';
import { EventReader } from './event.entity.js';

export interface NewEvent {
  type: EventType;
  conversationId: string;
  threadId?: string | null;
  /** Set when `data` holds a message's content. */
  messageId?: string;
  /** The person or bot who acted; `null` for the server. */
  actorId: string | null;
  data: object;
  /** From then on no bot is given it, because the person is told that it went unanswered, and may do it again. */
  expiresAt?: Date;
}

interface Audience {
  streamedBy?: string[];
  /** False if this transaction has read that none of the bots takes webhooks. Its commit then waits for nothing. */
  mayHaveWebhooks?: boolean;
}

interface Pending extends Required<Audience> {
  payload: NewEvent & { id: string };
  polledBy: string[];
}

/** Writes bots' events in the transaction of the change that caused them. */
@Injectable()
export class EventLog {
  private readonly pending = new WeakMap<Tx, Pending[]>();

  constructor(
    private readonly watchers: EventWatchers,
    private readonly hooks: Hooks,
    chores: Chores,
  ) {
    hooks.on('botCreated', 'events', (tx, { botId }) =>
      tx.manager.insert(EventReader, { botId, polledSeq: null, streamedSeq: 0, streamGeneration: 0 }),
    );
    hooks.on('messageDeleted', 'events', (tx, { messageId }) => eraseMessageFromEvents(tx, messageId));
    chores.prune('bot_events', "created_at < now() - interval '7 days'", 'created_at, seq');
    // Payloads are kept an hour longer, so that no entry of a log points to one that is gone.
    chores.prune('event_payloads', "created_at < now() - interval '7 days 1 hour'");
  }

  /**
   * Logs an event for the polls and webhooks of `botIds`, and for the streams of `streamedBy`. Bots that are
   * switched off or hosted get nothing. The write waits until just before the commit, so the counters are locked last.
   */
  record(
    tx: Tx,
    event: NewEvent,
    botIds: string[],
    { streamedBy = [], mayHaveWebhooks = true }: Audience = {},
  ): void {
    if (botIds.length === 0 && streamedBy.length === 0) return;
    const events = this.pending.get(tx) ?? [];
    if (events.length === 0) {
      this.pending.set(tx, events);
      tx.beforeCommit(() => this.write(tx, events));
    }
    events.push({ payload: { id: newId(), ...event }, polledBy: botIds, streamedBy, mayHaveWebhooks });
  }

  private async write(tx: Tx, events: Pending[]): Promise<void> {
    this.pending.delete(tx);
    const entries = events.flatMap(({ payload, polledBy, streamedBy }) => {
      const polled = new Set(polledBy);
      return [...new Set([...polledBy, ...streamedBy])].map((botId) => ({
        botId,
        eventId: payload.id,
        forPoll: polled.has(botId),
        forStream: streamedBy.includes(botId),
      }));
    });
    const expiries = events.flatMap(({ payload: { id, expiresAt } }) => (expiresAt ? [[id, expiresAt]] : []));
    const values = [
      JSON.stringify(events.map(({ payload }) => payload)),
      entries.map(({ botId }) => botId),
      entries.map(({ eventId }) => eventId),
      entries.map(({ forPoll }) => forPoll),
      entries.map(({ forStream }) => forStream),
      JSON.stringify(Object.fromEntries(expiries)),
    ];
    if (events.some(({ mayHaveWebhooks }) => mayHaveWebhooks)) {
      const forWebhooks = await tx.run(APPEND_EVENTS, values);
      if (forWebhooks.length > 0) await this.hooks.run(tx, 'webhookEventsLogged', { entries: forWebhooks });
    } else tx.dispatch(APPEND_EVENTS, values);
    this.watchers.wakeAfterCommit(
      tx,
      'poll',
      events.flatMap(({ polledBy }) => polledBy),
    );
    this.watchers.wakeAfterCommit(
      tx,
      'stream',
      events.flatMap(({ streamedBy }) => streamedBy),
    );
  }
}
