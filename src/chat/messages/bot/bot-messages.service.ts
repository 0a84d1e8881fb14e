import { Injectable } from '@nestjs/common';
import { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { botSpeaker, Speaker } from '../../conversations/speaker.js';
import { Database } from '../../../platform/database/database.js';
import { Tx } from '../../../platform/database/transaction.js';
import { invalid } from '../../../platform/errors.js';
import { Claim } from '../../../platform/idempotency/idempotency.interceptor.js';
import { RateLimiter } from '../../../platform/throttling/rate-limiter.js';
import { conversationIdOf, lockLiveMessage, lockMessage } from '../message-lookup.js';
import { requireOwnPlainMessage } from '../own-message.js';
import { ReactionsService } from '../reactions/reactions.service.js';
import { replyTarget } from '../threads.js';
import { Draft } from '../writing/draft.js';
import { MessageEditor } from '../writing/message-editor.js';
import { SendQueue } from '../writing/send-queue.js';
import { checkContent } from './bot-content.js';
import { BotContent, MessageAnswer, SendBotMessage } from './bot-message.dto.js';

@Injectable()
export class BotMessagesService {
  constructor(
    private readonly database: Database,
    private readonly queue: SendQueue,
    private readonly editor: MessageEditor,
    private readonly reactions: ReactionsService,
    private readonly limiter: RateLimiter,
  ) {}

  async send(bot: BotCaller, input: SendBotMessage, claim?: Claim): Promise<MessageAnswer> {
    const fileIds = input.attachments?.map(({ file_id }) => file_id) ?? [];
    const warnings = checkContent('content', input.content, input.metadata_json, fileIds.length > 0);
    await this.limiter.spend('botConversation', `${bot.id}:${input.conversation_id}`);
    const draft: Draft = {
      conversationId: input.conversation_id,
      author: botSpeaker(bot),
      text: input.content,
      replyTo: replyTarget(input),
      fileIds,
      metadataJson: input.metadata_json,
      displayName: input.display_name,
      displayAvatarUrl: input.display_avatar_url,
    };
    const id = await this.queue.send(draft, claim);
    return {
      ok: true,
      message_id: id,
      ...(fileIds.length > 0 && { attachment_status: 'attached' }),
      ...warnings,
    };
  }

  edit(
    bot: BotCaller,
    id: string,
    { content, metadata_json, attachments }: BotContent,
  ): Promise<MessageAnswer> {
    if (attachments?.length) throw invalid('attachments', 'cannot be edited; send a new message');
    return this.changeMessage(bot, id, async (tx, speaker) => {
      const locked = await lockLiveMessage(tx, speaker, id);
      requireOwnPlainMessage(speaker, locked.message);
      const warnings = checkContent('content', content, metadata_json, locked.message.attachments.length > 0);
      await this.editor.rewrite(tx, locked, speaker, { text: content, metadataJson: metadata_json ?? null });
      return warnings;
    });
  }

  delete(bot: BotCaller, id: string): Promise<MessageAnswer> {
    return this.changeMessage(bot, id, async (tx, speaker) => {
      const locked = await lockMessage(tx, speaker, id);
      requireOwnPlainMessage(speaker, locked.message);
      await this.editor.erase(tx, locked, bot.id);
    });
  }

  react(bot: BotCaller, id: string, emoji: string, isOn: boolean): Promise<MessageAnswer> {
    return this.changeMessage(bot, id, async (tx, speaker) => {
      await this.reactions.set(tx, speaker, id, emoji, isOn);
    });
  }

  private async changeMessage(
    bot: BotCaller,
    id: string,
    change: (tx: Tx, speaker: Speaker) => Promise<Pick<MessageAnswer, 'warnings'> | void>,
  ): Promise<MessageAnswer> {
    const speaker = botSpeaker(bot);
    await this.limiter.spend(
      'botConversation',
      `${bot.id}:${await conversationIdOf(this.database, speaker, id)}`,
    );
    return { ok: true, message_id: id, ...(await this.database.transaction((tx) => change(tx, speaker))) };
  }
}
