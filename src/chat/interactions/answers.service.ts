import { Injectable } from '@nestjs/common';
import { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { lockCallingBot } from '../../bots/registry/bot-lookup.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { hasMember, lockAsMember } from '../conversations/conversation-access.js';
import { botSpeaker, Speaker } from '../conversations/speaker.js';
import { checkContent } from '../messages/bot/bot-content.js';
import { BotContent, MessageAnswer } from '../messages/bot/bot-message.dto.js';
import { lockLiveMessage } from '../messages/message-lookup.js';
import { requireOwnPlainMessage } from '../messages/own-message.js';
import { MessageAppender } from '../messages/writing/message-appender.js';
import { MessageEditor } from '../messages/writing/message-editor.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, conflict, found, invalid } from '../../platform/errors.js';
import { Claim } from '../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../platform/idempotency/idempotency.js';
import { LiveUpdates } from '../../platform/signals/live-updates.js';
import { RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { secondsFromNow } from '../../platform/time.js';
import { Answer, readAnswer, Respond, Responded } from './answer.dto.js';
import { statusOf } from './interaction.dto.js';
import { Interaction } from './interaction.entity.js';

/** The bot's side: its one answer to an interaction or a command, under the rules of its other writes. */
@Injectable()
export class AnswersService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly appender: MessageAppender,
    private readonly editor: MessageEditor,
    private readonly limiter: RateLimiter,
    private readonly live: LiveUpdates,
    private readonly settings: Settings,
  ) {}

  async respond(bot: BotCaller, id: string, body: Respond, claim?: Claim): Promise<Responded> {
    const answer = readAnswer(body);
    const target = await this.admit({ id, botId: bot.id }, answer);
    return this.idempotency.once(claim, async (tx) => {
      await this.apply(tx, await lockCallingBot(tx, bot), target, answer);
      return { ok: true, outcome: answer.outcome, warnings: answer.warnings };
    });
  }

  async answerCommand(bot: BotCaller, id: string, body: BotContent, claim?: Claim): Promise<MessageAnswer> {
    if (body.attachments?.length) throw invalid('attachments', 'cannot be sent in the answer to a command');
    const content = { text: body.content, metadataJson: body.metadata_json };
    const warnings = checkContent('content', content.text, content.metadataJson);
    const answer: Answer = { outcome: 'send_message', content };
    const target = await this.admit({ id, botId: bot.id, type: 'command' }, answer);
    return this.idempotency.once(claim, async (tx) => {
      const messageId = await this.apply(tx, await lockCallingBot(tx, bot), target, answer);
      return { ok: true, message_id: messageId as string, ...warnings };
    });
  }

  /** The answer in the body of a webhook's response. The bot may have lost that receiver meanwhile. */
  async answerByWebhook(botId: string, id: string, body: Respond): Promise<void> {
    const answer = readAnswer(body);
    await this.limiter.spend('botWrites', botId);
    const target = await this.admit({ id, botId }, answer);
    await this.database.transaction(async (tx) => {
      const bot = await lockCallingBot(tx, { id: botId });
      if (bot.deliveryMode !== 'webhook') throw conflict('The bot is no longer in webhook mode.');
      await this.apply(tx, bot, target, answer);
    });
  }

  private async admit(
    where: { id: string; botId: string; type?: 'command' },
    answer: Answer,
  ): Promise<Interaction> {
    const thing = where.type ? 'trigger' : 'interaction';
    const target = found(await this.database.manager.findOneBy(Interaction, where), thing);
    if (answer.content)
      await this.limiter.spend('botConversation', `${target.botId}:${target.conversationId}`);
    return target;
  }

  /** `bot` is locked. Gives the id of the message that the answer sent, if it sent one. */
  private async apply(tx: Tx, bot: Bot, target: Interaction, answer: Answer): Promise<string | undefined> {
    const { id, conversationId, userId } = target;
    const speaker = botSpeaker(bot);
    await lockAsMember(tx, speaker, conversationId);
    const interaction = found(await tx.manager.findOneBy(Interaction, { id }), 'interaction');
    this.requireAnswerable(interaction, answer);

    const { outcome, ephemeralText, modal } = answer;
    const modalExpiresAt = modal && secondsFromNow(this.settings.interactionTtlSeconds);
    await tx.update(interaction, { outcome, ephemeralText, modal, modalExpiresAt });
    if (await hasMember(tx, conversationId, userId))
      this.live.publish(tx, { event: 'interaction.answered', id, to: { userId } });
    return this.write(tx, speaker, interaction, answer);
  }

  private requireAnswerable(interaction: Interaction, { outcome }: Answer): void {
    const { type, messageId, modalDepth } = interaction;
    const thing = type === 'command' ? 'trigger' : 'interaction';
    const status = statusOf(interaction);
    if (status === 'answered') throw conflict(`This ${thing} was already answered.`);
    if (status === 'expired') throw new ApiError('expired', `This ${thing} has expired.`);

    const { modalChainDepth } = this.settings;
    if (outcome === 'open_modal' && modalDepth >= modalChainDepth)
      throw invalid(outcome, `must not make a chain of more than ${modalChainDepth} modals`);
    if (outcome === 'update_message' && !messageId)
      throw invalid(outcome, 'needs a clicked message, and a command has none');
    if (outcome === 'noop' && type === 'command') throw invalid(outcome, 'does not answer a command');
  }

  private async write(
    tx: Tx,
    author: Speaker,
    { conversationId, threadId, messageId }: Interaction,
    { outcome, content }: Answer,
  ): Promise<string | undefined> {
    if (!content) return undefined;
    if (outcome === 'send_message') {
      const replyTo = threadId ? { id: threadId, field: 'thread_id' } : undefined;
      return (await this.appender.appendOne(tx, { conversationId, author, replyTo, ...content })).id;
    }
    const locked = await lockLiveMessage(tx, author, messageId as string);
    requireOwnPlainMessage(author, locked.message);
    await this.editor.rewrite(tx, locked, author, { ...content, metadataJson: content.metadataJson ?? null });
    return undefined;
  }
}
