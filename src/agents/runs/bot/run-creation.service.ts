import { Injectable } from '@nestjs/common';
import { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { lockCallingBot } from '../../../bots/registry/bot-lookup.js';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { SpendService } from '../../../bots/registry/spend/spend.service.js';
import { lockAsMember, requireMember } from '../../../chat/conversations/conversation-access.js';
import { botSpeaker } from '../../../chat/conversations/speaker.js';
import { Repeats } from '../../tasks/wire.js';
import { Message } from '../../../chat/messages/message.entity.js';
import { replyTarget } from '../../../chat/messages/threads.js';
import { MessageAppender } from '../../../chat/messages/writing/message-appender.js';
import { Database } from '../../../platform/database/database.js';
import { newId } from '../../../platform/database/row.js';
import { Tx } from '../../../platform/database/transaction.js';
import { ApiError, invalid } from '../../../platform/errors.js';
import { RateLimiter } from '../../../platform/throttling/rate-limiter.js';
import { AgentRun } from '../agent-run.entity.js';
import { RunLifecycle } from '../run-lifecycle.js';
import { contentOf } from '../run-message.js';
import { TaskLinks } from '../task-links.js';
import { CreateRun, RunAnswer, runAnswer } from './bot-run.dto.js';

function requireSameRequest(first: AgentRun, input: CreateRun): void {
  const { conversation_id: conversationId, trigger_message_id: triggerMessageId = null } = input;
  if (first.conversationId === conversationId && first.triggerMessageId === triggerMessageId) return;
  throw new ApiError(
    'idempotency_conflict',
    'This idempotency key was already used for another conversation or trigger message.',
  );
}

@Injectable()
export class RunCreationService {
  constructor(
    private readonly database: Database,
    private readonly appender: MessageAppender,
    private readonly lifecycle: RunLifecycle,
    private readonly links: TaskLinks,
    private readonly spend: SpendService,
    private readonly limiter: RateLimiter,
  ) {}

  async create(caller: BotCaller, input: CreateRun, repeats: Repeats): Promise<RunAnswer> {
    const idempotencyKey = repeats.keyOf(input);
    if (!idempotencyKey)
      throw invalid('idempotency_key', 'is required, in the body or as the Idempotency-Key header');
    await this.limiter.spend('runCreate', `${caller.id}:${input.conversation_id}`);
    return this.database.transaction(async (tx) => {
      // The bot's lock makes a concurrent repeat wait for the first request.
      const bot = await lockCallingBot(tx, caller);
      const first = await tx.manager.findOneBy(AgentRun, { botId: bot.id, idempotencyKey });
      if (!first) return runAnswer(tx, await this.start(tx, bot, input, idempotencyKey));
      requireSameRequest(first, input);
      await requireMember(tx, botSpeaker(bot), first.conversationId);
      tx.afterCommit(repeats.markReplayed);
      return runAnswer(tx, first);
    });
  }

  private async start(tx: Tx, bot: Bot, input: CreateRun, idempotencyKey: string): Promise<AgentRun> {
    const { conversation_id: conversationId, trigger_message_id: triggerId, widget_id: taskId } = input;
    await lockAsMember(tx, botSpeaker(bot), conversationId);
    if (triggerId && !(await tx.manager.existsBy(Message, { id: triggerId, conversationId })))
      throw invalid('trigger_message_id', 'must be a message in this conversation');
    await this.spend.requireBelowCap(tx, bot);

    const accepted = await this.lifecycle.enter(tx, bot.organisationId, 'accepted');
    const run = {
      ...accepted,
      id: newId(),
      createdAt: accepted.updatedAt,
      botId: bot.id,
      conversationId,
      idempotencyKey,
      triggerMessageId: triggerId ?? null,
      taskId: taskId ?? null,
      sequence: 1,
      publicText: input.content,
      errorCode: '',
      fileIds: [],
      costMicroCents: 0,
    };
    if (taskId) await this.links.linkFromRun(tx, run, taskId);
    const placeholder = await this.appender.appendOne(tx, {
      ...contentOf(run),
      conversationId,
      author: botSpeaker(bot),
      replyTo: replyTarget(input),
      card: { type: 'agent_run', id: run.id },
    });
    return tx.insert(AgentRun, { ...run, messageId: placeholder.id });
  }
}
