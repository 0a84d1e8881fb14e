import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { findOwnBot, lockOwnBot } from '../../bots/registry/bot-lookup.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { Hooks } from '../../hooks/hooks.js';
import { audit, initial } from '../../people/audit/audit.js';
import { PersonActor } from '../../platform/actor.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, found, invalid } from '../../platform/errors.js';
import { Page, PageQuery, readPage } from '../../platform/paging.js';
import { hashCredential, mintCredential } from '../../platform/secrets/credentials.js';
import { hasMember, requireMember } from '../conversations/conversation-access.js';
import { IncomingWebhook } from './incoming-webhook.entity.js';

export const MOST_WEBHOOKS = 50;

export type NewWebhook = Pick<IncomingWebhook, 'botId' | 'conversationId' | 'name'>;

@Injectable()
export class IncomingWebhooksService {
  constructor(hooks: Hooks) {
    hooks.on('botHandedOver', 'incomingWebhooks', (tx, { botId }) =>
      tx.manager.delete(IncomingWebhook, { botId }),
    );
  }

  async list(
    db: Queryable,
    person: PersonActor,
    botId: string,
    query: PageQuery,
  ): Promise<Page<IncomingWebhook>> {
    await findOwnBot(db, person, botId);
    return readPage(
      db.manager.createQueryBuilder(IncomingWebhook, 'webhook').where({ botId }),
      query,
      'oldest first',
    );
  }

  async create(
    tx: Tx,
    person: PersonActor,
    wanted: NewWebhook,
  ): Promise<{ webhook: IncomingWebhook; secret: string }> {
    const { botId, conversationId, name } = wanted;
    await lockOwnBot(tx, person, botId);
    if (!(await hasMember(tx, conversationId, botId))) {
      await requireMember(tx, person, conversationId);
      throw invalid('conversationId', 'must be a conversation that the bot is in');
    }
    if ((await tx.manager.countBy(IncomingWebhook, { botId })) >= MOST_WEBHOOKS)
      throw new ApiError('limit_reached', `A bot can have at most ${MOST_WEBHOOKS} incoming webhooks.`);
    const { secret, hash } = mintCredential('byh_');
    const webhook = await tx.insertLast(IncomingWebhook, botId, { ...wanted, hash });
    await audit(
      tx,
      person,
      'bot.incoming_webhook_created',
      botId,
      initial({ webhook: name, conversationId }),
    );
    return { webhook, secret };
  }

  async delete(tx: Tx, person: PersonActor, botId: string, id: string): Promise<void> {
    await lockOwnBot(tx, person, botId);
    const { name } = found(await tx.manager.findOneBy(IncomingWebhook, { id, botId }), 'incoming webhook');
    await tx.manager.delete(IncomingWebhook, { id });
    await audit(tx, person, 'bot.incoming_webhook_deleted', botId, { webhook: { from: name, to: null } });
  }

  /** Who writes, and where, for the secret of a URL. */
  async targetOf(
    { manager }: Queryable,
    secret: string,
  ): Promise<{ bot: Bot; conversationId: string } | null> {
    const webhook = await manager.findOneBy(IncomingWebhook, { hash: hashCredential(secret) });
    const bot = webhook && (await manager.findOneBy(Bot, { id: webhook.botId, deletedAt: IsNull() }));
    return bot && { bot, conversationId: webhook.conversationId };
  }
}
