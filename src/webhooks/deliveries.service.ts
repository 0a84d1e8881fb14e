import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { findOwnBot, lockOwnBot } from '../bots/bot-lookup.js';
import { Bot } from '../bots/bot.entity.js';
import { lockConversation } from '../conversations/conversation-access.js';
import { Member } from '../conversations/member.entity.js';
import { Person } from '../identity/access/person.js';
import { Database } from '../platform/database/database.js';
import { conflict, found } from '../platform/errors.js';
import { mapPage, Page, PageQuery, readPage } from '../platform/paging.js';
import { DeliveryQueue } from './delivery-queue.js';
import { DeliveryView, deliveryView } from './delivery.dto.js';
import { Delivery } from './delivery.entity.js';

/** The delivery log, as a bot's owner and the administrators see it. */
@Injectable()
export class DeliveriesService {
  constructor(
    private readonly database: Database,
    private readonly queue: DeliveryQueue,
  ) {}

  async listAsOwner(person: Person, botId: string, query: PageQuery): Promise<Page<DeliveryView>> {
    return this.list(await findOwnBot(this.database, person, botId), query);
  }

  async listAsAdmin({ organisationId }: Person, id: string, query: PageQuery): Promise<Page<DeliveryView>> {
    const bot = await this.database.manager.findOneBy(Bot, { id, organisationId, deletedAt: IsNull() });
    return this.list(found(bot, 'bot'), query);
  }

  retry(person: Person, botId: string, id: string): Promise<DeliveryView> {
    return this.database.transaction(async (tx) => {
      const bot = await lockOwnBot(tx, person, botId);
      const { conversationId } = found(await tx.manager.findOneBy(Delivery, { id, botId }), 'delivery');
      if (!bot.isActive) throw conflict('The bot is switched off.');
      if (bot.deliveryMode !== 'webhook') throw conflict('The bot is not in webhook mode.');
      await lockConversation(tx, conversationId);
      if (!(await tx.manager.existsBy(Member, { conversationId, memberId: botId })))
        throw conflict("The bot is no longer in this event's conversation.");
      await this.queue.requeue(tx, id);
      return deliveryView(found(await tx.manager.findOneBy(Delivery, { id }), 'delivery'));
    });
  }

  private async list({ id: botId }: Bot, query: PageQuery): Promise<Page<DeliveryView>> {
    const rows = this.database.manager.createQueryBuilder(Delivery, 'delivery').where({ botId });
    return mapPage(await readPage(rows, query, 'newest first'), deliveryView);
  }
}
