import { Injectable } from '@nestjs/common';
import { SubscribableEvent } from '../bots/bot.entity.js';
import { EventLog } from '../events/event-log.js';
import { Tx } from '../platform/database/transaction.js';
import { LiveUpdate, LiveUpdates } from '../platform/signals/live-updates.js';
import { subscribersOf } from './audience.js';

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

  async tellBots(tx: Tx, type: SubscribableEvent, happening: Happening, details: object): Promise<void> {
    const { conversationId, actorId } = happening;
    const data = { conversation_id: conversationId, user_id: actorId, ...details };
    this.events.record(
      tx,
      { type, ...happening, data },
      await subscribersOf(tx, conversationId, type, actorId),
    );
  }

  tellPeople(tx: Tx, conversationId: string, to: LiveUpdate['to'] = { conversationId }): void {
    this.live.publish(tx, { event: 'conversation.updated', id: conversationId, to });
  }
}
