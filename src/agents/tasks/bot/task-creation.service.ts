import { Injectable } from '@nestjs/common';
import { BotCaller } from '../../../bots/registry/access/bot-tokens.js';
import { lockCallingBot } from '../../../bots/registry/bot-lookup.js';
import { lockAsMember, requireMember } from '../../../chat/conversations/conversation-access.js';
import { botSpeaker } from '../../../chat/conversations/speaker.js';
import { Hooks } from '../../../hooks/hooks.js';
import { conversationIdOf } from '../../../chat/messages/message-lookup.js';
import { replyTarget, rootOf } from '../../../chat/messages/threads.js';
import { MessageAppender } from '../../../chat/messages/writing/message-appender.js';
import { distinct } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { newId } from '../../../platform/database/row.js';
import { Tx } from '../../../platform/database/transaction.js';
import { invalid } from '../../../platform/errors.js';
import { mintCredential } from '../../../platform/secrets/credentials.js';
import { RateLimiter } from '../../../platform/throttling/rate-limiter.js';
import { secondsFromNow } from '../../../platform/time.js';
import { ExecutionTask } from '../execution-task.entity.js';
import { CAPABILITY_KIND, CAPABILITY_SECONDS } from '../runtime/capability.js';
import { TaskLifecycle } from '../task-lifecycle.js';
import { Repeats } from '../wire.js';
import { CreateTask, NewTaskAnswer, newTaskAnswer } from './bot-task.dto.js';
import { fingerprintOf, requireSameRequest } from './fingerprint.js';

type Place = Pick<ExecutionTask, 'id' | 'conversationId' | 'threadId' | 'hasAnchor'>;

@Injectable()
export class TaskCreationService {
  constructor(
    private readonly database: Database,
    private readonly appender: MessageAppender,
    private readonly lifecycle: TaskLifecycle,
    private readonly hooks: Hooks,
    private readonly limiter: RateLimiter,
  ) {}

  async create(bot: BotCaller, input: CreateTask, repeats: Repeats): Promise<NewTaskAnswer> {
    const idempotencyKey = repeats.keyOf(input) ?? null;
    const conversationId = await this.conversationOf(bot, input);
    if (!replyTarget(input)) await this.limiter.spend('botConversation', `${bot.id}:${conversationId}`);
    return this.database.transaction(async (tx) => {
      // The bot's lock makes a concurrent repeat wait for the first request.
      await lockCallingBot(tx, bot);
      const first =
        idempotencyKey && (await tx.manager.findOneBy(ExecutionTask, { botId: bot.id, idempotencyKey }));
      if (!first)
        return this.open(tx, bot, await this.place(tx, bot, conversationId, input), input, idempotencyKey);
      requireSameRequest(first, input);
      await requireMember(tx, botSpeaker(bot), first.conversationId);
      tx.afterCommit(repeats.markReplayed);
      return newTaskAnswer(tx, first, '');
    });
  }

  private async conversationOf(bot: BotCaller, input: CreateTask): Promise<string> {
    if (input.conversation_id) return input.conversation_id;
    if (input.parent_message_id || !input.thread_id)
      throw invalid('conversation_id', 'is required, unless thread_id alone says where the task goes');
    return conversationIdOf(this.database, botSpeaker(bot), input.thread_id);
  }

  /** Locks the conversation, and finds the thread that was named or starts one with an anchor. */
  private async place(tx: Tx, bot: BotCaller, conversationId: string, input: CreateTask): Promise<Place> {
    const id = newId();
    const source = replyTarget(input);
    await lockAsMember(tx, botSpeaker(bot), conversationId);
    if (source)
      return { id, conversationId, threadId: await rootOf(tx, conversationId, source), hasAnchor: false };
    const anchor = await this.appender.appendOne(tx, {
      conversationId,
      author: botSpeaker(bot),
      text: input.title,
      metadataJson: JSON.stringify({ version: 1, kind: 'execution_task', execution_task: { widget_id: id } }),
      card: { type: 'task', id },
      isSilent: true,
    });
    return { id, conversationId, threadId: anchor.id, hasAnchor: true };
  }

  private async open(
    tx: Tx,
    bot: BotCaller,
    place: Place,
    input: CreateTask,
    idempotencyKey: string | null,
  ): Promise<NewTaskAnswer> {
    const capability = mintCredential(CAPABILITY_KIND);
    const now = new Date();
    const task = await tx.insert(ExecutionTask, {
      ...place,
      organisationId: bot.organisationId,
      botId: bot.id,
      agentRunId: input.agent_run_id ?? null,
      idempotencyKey,
      fingerprint: fingerprintOf(input),
      status: 'open',
      sequence: 1,
      title: input.title,
      description: input.description,
      publicText: '',
      textRunId: null,
      errorCode: '',
      artifactIds: [],
      reviewedByUserId: null,
      reviewComment: null,
      capabilityHash: capability.hash,
      capabilityPrefix: capability.prefix,
      capabilityExpiresAt: secondsFromNow(CAPABILITY_SECONDS),
      allowedActions: distinct(input.allowed_actions),
      botTokenHash: bot.tokenHash,
      createdAt: now,
      updatedAt: now,
      closedAt: null,
    });
    const { id: taskId, agentRunId: runId, botId, conversationId } = task;
    if (runId) await this.hooks.run(tx, 'taskNamedRun', { taskId, runId, botId, conversationId });
    this.lifecycle.show(tx, task);
    return newTaskAnswer(tx, task, capability.secret);
  }
}
