import { Injectable } from '@nestjs/common';
import { SubscribableEvent } from '../../bots/registry/bot.entity.js';
import { EventLog, NewEvent } from '../../bots/events/event-log.js';
import { Tx } from '../../platform/database/transaction.js';
import { LiveUpdate, LiveUpdates } from '../../platform/signals/live-updates.js';
import { subscribersOf } from './audience.js';
import { hasMember } from './conversation-access.js';

interface Happening {
  conversationId: string;
  actorId: string;
  threadId?: string | null;
}

/** Tells a locked conversation's bots and people what happened in it. */
@Injectable()
export class ConversationEvents {
  constructor(
    private readonly events: EventLog,
    private readonly live: LiveUpdates,
  ) {
    // A conversation looks different to each person, so readers get its id and fetch their own view.
    live.define('conversation', (ids) => Promise.resolve(ids.map((id) => ({ id }))));
  }

  async tellBots(tx: Tx, type: SubscribableEvent, happening: Happening, data: object): Promise<void> {
    const botIds = await subscribersOf(tx, happening.conversationId, type, happening.actorId);
    this.record(tx, { type, ...happening, data }, botIds);
  }

  /** Tells a bot what happened to its own work, whatever it subscribes to, unless it has left. */
  async tellBot(tx: Tx, botId: string, event: NewEvent): Promise<void> {
    if (await hasMember(tx, event.conversationId, botId)) this.record(tx, event, [botId]);
  }

  tellPeople(tx: Tx, conversationId: string, to: LiveUpdate['to'] = { conversationId }): void {
    this.live.publish(tx, { event: 'conversation.updated', id: conversationId, to });
  }

  private record(tx: Tx, event: NewEvent, botIds: string[]): void {
    const data = { conversation_id: event.conversationId, user_id: event.actorId ?? '', ...event.data };
    this.events.record(tx, { ...event, data }, botIds);
  }
}
