import { Injectable } from '@nestjs/common';
import { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { lockCallingBot } from '../../../bots/registry/bot-lookup.js';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { Database } from '../../../platform/database/database.js';
import { ApiError, forbidden } from '../../../platform/errors.js';
import { Claim } from '../../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../../platform/idempotency/idempotency.js';
import { BotConversation, BotMeAnswer, DmAnswer } from './bot-presence.dto.js';
import { wireKindOf } from '../bot-wire.js';
import { canSee, lockConversation, accessTo } from '../conversation-access.js';
import { ConversationsService } from '../conversations.service.js';
import { Member } from '../member.entity.js';
import { Memberships } from '../memberships.js';
import { findActivePerson } from '../named-participant.js';
import { conversationsSeenBy } from '../seen-by.js';
import { botSpeaker } from '../speaker.js';

/** Where a bot is, and how it gets there by itself. */
@Injectable()
export class BotPresenceService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly conversations: ConversationsService,
    private readonly memberships: Memberships,
  ) {}

  async me({ id }: BotCaller): Promise<BotMeAnswer> {
    const bot = await this.database.manager.findOneByOrFail(Bot, { id });
    const channels = await this.database.manager.query<{ id: string }[]>(
      `SELECT c.id FROM members m JOIN conversations c ON c.id = m.conversation_id
       WHERE m.member_id = $1 AND c.type = 'channel' ORDER BY c.id`,
      [id],
    );
    const self = {
      id,
      space_id: bot.organisationId,
      display_name: bot.name,
      avatar_url: bot.avatarUrl ?? '',
      is_active: bot.isActive,
      event_types: bot.eventTypes,
      channel_ids: channels.map((channel) => channel.id),
      event_delivery_mode: bot.deliveryMode,
      webhook_url: bot.webhookUrl ?? '',
    };
    return { ok: true, bot: self };
  }

  async list(bot: BotCaller): Promise<BotConversation[]> {
    const conversations = await conversationsSeenBy(this.database, botSpeaker(bot))
      .orderBy('conversation.id')
      .getMany();
    const memberships = await this.database.manager.findBy(Member, { memberId: bot.id });
    const joined = new Set(memberships.map(({ conversationId }) => conversationId));
    return conversations.map((conversation) => ({
      id: conversation.id,
      ...wireKindOf(conversation),
      name: conversation.name ?? '',
      user_id: conversation.pair?.find((id) => id !== bot.id) ?? '',
      is_member: joined.has(conversation.id),
    }));
  }

  async join(bot: BotCaller, conversationId: string, claim?: Claim): Promise<void> {
    await this.idempotency.once(claim, async (tx) => {
      const speaker = botSpeaker(await lockCallingBot(tx, bot));
      const conversation = await lockConversation(tx, conversationId);
      if (conversation.organisationId !== bot.organisationId)
        throw forbidden('This conversation is in another space.');
      if (conversation.type === 'dm')
        throw new ApiError('invalid_request', 'A DM cannot be joined. Use POST /bot/dm.');
      if (!canSee(speaker, await accessTo(tx, speaker, conversationId))) {
        throw forbidden('This channel is private: one of its members must add the bot.');
      }
      await this.memberships.add(tx, conversation, speaker, bot.id);
    });
  }

  openDm(bot: BotCaller, userId: string, claim?: Claim): Promise<DmAnswer> {
    return this.idempotency.once(claim, async (tx) => {
      const speaker = botSpeaker(await lockCallingBot(tx, bot));
      const person = await findActivePerson(tx, bot.organisationId, userId);
      const { conversation } = await this.conversations.openDm(tx, speaker, person);
      return { ok: true, conversation_id: conversation.id };
    });
  }
}
