import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { lockConversation } from '../../../chat/conversations/conversation-access.js';
import { MessageAppender } from '../../../chat/messages/writing/message-appender.js';
import { botActor } from '../../../platform/actor.js';
import { distinct } from '../../../platform/collections.js';
import { Tx } from '../../../platform/database/transaction.js';
import { found } from '../../../platform/errors.js';
import { RunStarter } from '../../runs/run-starter.js';
import { HostedAnswer } from '../hosted-answer.entity.js';
import { NOTICE_METADATA } from '../prompt/utterances.js';
import { Place, Trigger } from './trigger.entity.js';

const MOST_AT_ONCE = 100;
const NOT_SHARED =
  'I answer only my owner, because I am not shared with the team. My owner can change that in my profile.';

/** What one person has written in a row is answered together. A routine's prompt is answered alone. */
function nextRequest([first, ...rest]: Trigger[]): Trigger[] {
  if (!first) return [];
  const end = rest.findIndex(
    ({ requesterId, messageId }) => !first.messageId || !messageId || requesterId !== first.requesterId,
  );
  return [first, ...(end < 0 ? rest : rest.slice(0, end))];
}

/** Turns a place's oldest triggers into a run. */
@Injectable()
export class AnswerStarter {
  constructor(
    private readonly runs: RunStarter,
    private readonly appender: MessageAppender,
  ) {}

  async startNext(
    tx: Tx,
    place: Place,
    lane: string,
  ): Promise<{ answer: HostedAnswer | null; hasMore: boolean }> {
    const { botId, conversationId, threadId } = place;
    // The off switch and a change of mode take the bot's lock, and leaving takes the conversation's.
    const bot = found(await tx.lock(Bot, { id: botId }), 'bot');
    await lockConversation(tx, conversationId);
    const waiting = await tx.manager.find(Trigger, {
      where: { botId, conversationId, threadId: threadId ?? IsNull() },
      order: { msgIndex: 'ASC', id: 'ASC' },
      take: MOST_AT_ONCE + 1,
    });
    const request = nextRequest(waiting.slice(0, MOST_AT_ONCE));
    if (request.length > 0)
      await tx.manager.delete(
        Trigger,
        request.map(({ id }) => id),
      );
    const answer =
      bot.isActive && bot.deliveryMode === 'hosted' ? await this.start(tx, bot, request, lane) : null;
    return { answer, hasMore: waiting.length > request.length };
  }

  private async start(tx: Tx, bot: Bot, request: Trigger[], lane: string): Promise<HostedAnswer | null> {
    const last = request.at(-1);
    if (!last) return null;
    const { conversationId, threadId, requesterId, messageId, prompt } = last;
    const replyTo = threadId ? { id: threadId, field: 'thread_id' } : undefined;
    if (bot.visibility === 'owner' && requesterId !== bot.ownerUserId) {
      await this.appender.appendOne(tx, {
        conversationId,
        author: botActor(bot),
        text: NOT_SHARED,
        replyTo,
        metadataJson: NOTICE_METADATA,
      });
      return null;
    }
    const run = await this.runs.start(tx, botActor(bot), {
      conversationId,
      idempotencyKey: `hosted:${last.id}`,
      triggerMessageId: messageId ?? undefined,
      replyTo,
    });
    const requestIds = distinct(request.map((trigger) => trigger.messageId));
    return tx.insert(HostedAnswer, {
      id: run.id,
      botId: bot.id,
      conversationId,
      threadId,
      requesterId,
      lane,
      requestIds,
      prompt,
      rounds: [],
      fileIds: [],
    });
  }
}
