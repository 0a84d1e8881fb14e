import { Injectable } from '@nestjs/common';
import { lockCallingBot } from '../../bots/registry/bot-lookup.js';
import { SpendService } from '../../bots/registry/spend/spend.service.js';
import { BotPolicy } from '../../bots/settings/bot-policy.entity.js';
import { policyOf } from '../../bots/settings/policy.js';
import { hasMember, lockAsWriter } from '../../chat/conversations/conversation-access.js';
import { ConversationEvents } from '../../chat/conversations/conversation-events.js';
import { Message } from '../../chat/messages/message.entity.js';
import { ReplyTarget } from '../../chat/messages/threads.js';
import { MessageAppender } from '../../chat/messages/writing/message-appender.js';
import { MessageEditor } from '../../chat/messages/writing/message-editor.js';
import { Hooks } from '../../hooks/hooks.js';
import { NotificationsService } from '../../people/notifications/notifications.service.js';
import { BotActor, botActor } from '../../platform/actor.js';
import { Settings } from '../../platform/config/settings.js';
import { readRow, readRows } from '../../platform/database/row-statements.js';
import { newId } from '../../platform/database/row.js';
import { Tx } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { NEVER, secondsFromNow } from '../../platform/time.js';
import { AgentRun, contentOf, isTerminal, RunStatus, stageOf } from './agent-run.entity.js';
import { LockedRun, requireWorking } from './run-lookup.js';
import { WAIT_TEXTS } from './run-status-texts.js';
import { TaskLinks } from './task-links.js';

const WAIT_FOR_PERSON_SECONDS = 86_400;

export interface NewRun {
  conversationId: string;
  idempotencyKey: string;
  /** The message that the run answers. */
  triggerMessageId?: string;
  taskId?: string;
  routine?: { id: string; name: string; userId: string };
  /** Puts the run's message into a thread. */
  replyTo?: ReplyTarget;
  publicText?: string;
}

export type RunState = Pick<AgentRun, 'status' | 'sequence' | 'publicText' | 'errorCode' | 'fileIds'> &
  Partial<Pick<AgentRun, 'waitReason'>>;

/** An end that the bot did not choose. */
export interface RunStop {
  status: 'cancelled' | 'expired';
  errorCode: string;
  /** The person behind it; `null` for the server. */
  actorId: string | null;
}

/** A run's start and every change of its status, with all that follows from it. */
@Injectable()
export class RunLifecycle {
  constructor(
    private readonly appender: MessageAppender,
    private readonly editor: MessageEditor,
    private readonly links: TaskLinks,
    private readonly spend: SpendService,
    private readonly events: ConversationEvents,
    private readonly notifications: NotificationsService,
    private readonly hooks: Hooks,
    private readonly settings: Settings,
  ) {}

  /** Starts a run, with the message that shows its progress. */
  async start(tx: Tx, actor: BotActor, newRun: NewRun): Promise<AgentRun> {
    const {
      conversationId,
      idempotencyKey,
      triggerMessageId = null,
      taskId = null,
      routine,
      replyTo,
      publicText = '',
    } = newRun;
    // These leave together, since all of a bot's starts wait for its lock.
    const [bot, , [trigger], policy] = await Promise.all([
      lockCallingBot(tx, actor),
      lockAsWriter(tx, actor, conversationId),
      triggerMessageId ? readRows(tx, Message, [triggerMessageId]) : [],
      policyOf(tx, actor.organisationId),
    ]);
    if (triggerMessageId && trigger?.conversationId !== conversationId)
      throw invalid('trigger_message_id', 'must be a message in this conversation');
    const isHosted = bot.deliveryMode === 'hosted';
    // The meter refuses a hosted run's model call, so that the run is there to tell the person why.
    if (!isHosted) await this.spend.requireBelowCap(tx, bot);

    const accepted = this.enter({ isHosted }, 'accepted', policy);
    const run = {
      ...accepted,
      id: newId(),
      createdAt: accepted.updatedAt,
      botId: bot.id,
      conversationId,
      idempotencyKey,
      triggerMessageId,
      taskId,
      revisionId: bot.revisionId,
      routineUserId: routine?.userId ?? null,
      routineId: routine?.id ?? null,
      routineName: routine?.name ?? null,
      waitReason: null,
      isHosted,
      sequence: 1,
      publicText,
      errorCode: '',
      fileIds: [],
      costMicroCents: 0,
      partialText: null,
      stoppedByUserId: null,
    };
    if (taskId) await this.links.linkFromRun(tx, run, taskId);
    const placeholder = await this.appender.appendOne(tx, {
      ...contentOf(run),
      conversationId,
      author: botActor(bot),
      replyTo,
      card: { type: 'agent_run', id: run.id },
    });
    return tx.insert(AgentRun, { ...run, messageId: placeholder.id });
  }

  /** What a run derives from entering a status now. */
  enter(
    run: Pick<AgentRun, 'isHosted'>,
    status: RunStatus,
    { statusLocale }: BotPolicy,
  ): Pick<AgentRun, 'status' | 'statusText' | 'expiresAt' | 'updatedAt' | 'completedAt'> {
    const now = new Date();
    return {
      status,
      statusText: stageOf(status).text[statusLocale],
      expiresAt: this.deadline(run, status),
      updatedAt: now,
      completedAt: isTerminal(status) ? now : null,
    };
  }

  /**
   * Changes a run's status. Its message and its task follow in the same transaction. Only `ProgressQueue` goes
   * past this, and only from one working status to another.
   */
  async change(tx: Tx, locked: LockedRun, state: RunState): Promise<void> {
    const { run, bot } = locked;
    requireWorking(run);
    const { status, waitReason = null } = state;
    const policy = await policyOf(tx, bot.organisationId);
    await tx.update(run, {
      ...state,
      ...this.enter(run, status, policy),
      waitReason,
      ...(waitReason && { statusText: WAIT_TEXTS[waitReason][policy.statusLocale] }),
    });
    const isProgress = !isTerminal(run.status);
    await this.editor.rewrite(tx, locked, botActor(bot), {
      ...contentOf(run),
      fileIds: run.fileIds,
      isProgress,
    });
    if (isProgress) return;
    if (run.taskId) await this.links.settle(tx, run, run.taskId);
    await this.tellOfEnd(tx, locked);
    await this.hooks.run(tx, 'runEnded', { runId: run.id, conversationId: run.conversationId });
  }

  /** Sets the progress text aside, so that the message says how the run ended. */
  async end(tx: Tx, locked: LockedRun, { status, errorCode, actorId }: RunStop): Promise<void> {
    const { run } = locked;
    const sequence = run.sequence + 1;
    await tx.update(run, { partialText: run.publicText || null, stoppedByUserId: actorId });
    await this.change(tx, locked, { status, sequence, publicText: '', errorCode, fileIds: [] });
  }

  async stop(tx: Tx, locked: LockedRun, stop: RunStop): Promise<void> {
    const { run, message } = locked;
    const { status, actorId } = stop;
    await this.end(tx, locked, stop);
    await this.events.tellBot(tx, run.botId, {
      type: 'AGENT_RUN_STOPPED',
      conversationId: run.conversationId,
      threadId: message.parentMessageId,
      actorId,
      data: { run_id: run.id, status, sequence: run.sequence },
    });
  }

  async keepAlive(tx: Tx, { run }: LockedRun): Promise<void> {
    if (!isTerminal(run.status)) await tx.update(run, { expiresAt: this.deadline(run, run.status) });
  }

  private deadline({ isHosted }: Pick<AgentRun, 'isHosted'>, status: RunStatus): Date {
    // A hosted run is silent only while the server is down or a person has not decided, and it carries on after both.
    if (isHosted) return NEVER;
    const atLeast = status === 'waiting_for_user' ? WAIT_FOR_PERSON_SECONDS : 0;
    return secondsFromNow(Math.max(atLeast, this.settings.runTimeoutSeconds));
  }

  /** The owner has a switch for this. Whoever else asked is told unless they stopped the run themselves, have left, or asked from another chat. */
  private async tellOfEnd(tx: Tx, { run, bot, conversation }: LockedRun): Promise<void> {
    const { conversationId, triggerMessageId, stoppedByUserId } = run;
    const trigger = triggerMessageId ? await readRow(tx, Message, triggerMessageId) : undefined;
    const askerId = trigger?.authorType === 'user' ? trigger.authorId : null;
    const isAskerTold =
      askerId &&
      !conversation.mirrorOf &&
      ![bot.ownerUserId, stoppedByUserId].includes(askerId) &&
      (await hasMember(tx, conversationId, askerId));
    const told = [...(bot.notifyOnFinish ? [bot.ownerUserId] : []), ...(isAskerTold ? [askerId] : [])];
    await this.notifications.notify(tx, told, {
      type: 'run_finished',
      facts: { botName: bot.name, status: run.status },
      botId: bot.id,
      conversationId,
      targetId: run.id,
    });
  }
}
