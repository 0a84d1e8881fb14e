import { Injectable } from '@nestjs/common';
import { findAnyBot, findOwnBot, lockOwnBot } from '../../bots/registry/bot-lookup.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { hasMember, lockConversation } from '../conversations/conversation-access.js';
import { Person } from '../../people/identity/access/person.js';
import { Database } from '../../platform/database/database.js';
import { conflict, found } from '../../platform/errors.js';
import { mapPage, Page, PageQuery, readPage } from '../../platform/paging.js';
import { DeliveryQueue } from './delivery-queue.js';
import { DeliveryView, deliveryView } from './delivery.dto.js';
import { Delivery } from './delivery.entity.js';
import { Dispatcher } from './dispatcher.js';

/** The delivery log, as a bot's owner and the administrators see it. */
@Injectable()
export class DeliveriesService {
  constructor(
    private readonly database: Database,
    private readonly queue: DeliveryQueue,
    private readonly dispatcher: Dispatcher,
  ) {}

  async listAsOwner(person: Person, botId: string, query: PageQuery): Promise<Page<DeliveryView>> {
    return this.list(await findOwnBot(this.database, person, botId), query);
  }

  async listAsAdmin(admin: Person, botId: string, query: PageQuery): Promise<Page<DeliveryView>> {
    return this.list(await findAnyBot(this.database, admin, botId), query);
  }

  retry(person: Person, botId: string, id: string): Promise<DeliveryView> {
    return this.database.transaction(async (tx) => {
      const bot = await lockOwnBot(tx, person, botId);
      const { conversationId } = found(await tx.manager.findOneBy(Delivery, { id, botId }), 'delivery');
      if (!bot.isActive) throw conflict('The bot is switched off.');
      if (bot.deliveryMode !== 'webhook') throw conflict('The bot is not in webhook mode.');
      await lockConversation(tx, conversationId);
      if (!(await hasMember(tx, conversationId, botId)))
        throw conflict("The bot is no longer in this event's conversation.");
      await this.queue.requeue(tx, id);
      this.dispatcher.wake(tx, { botId, conversationId });
      return deliveryView(found(await tx.manager.findOneBy(Delivery, { id }), 'delivery'));
    });
  }

  private async list({ id: botId }: Bot, query: PageQuery): Promise<Page<DeliveryView>> {
    const rows = this.database.manager.createQueryBuilder(Delivery, 'delivery').where({ botId });
    return mapPage(await readPage(rows, query, 'newest first'), deliveryView);
  }
}
