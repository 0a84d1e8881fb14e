import { Injectable } from '@nestjs/common';
import { IsNull, JsonContains } from 'typeorm';
import { mayMaintain } from '../../bots/registry/bot-lookup.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { lockConversation } from '../../chat/conversations/conversation-access.js';
import { Message } from '../../chat/messages/message.entity.js';
import { MessageAppender } from '../../chat/messages/writing/message-appender.js';
import { HookFacts } from '../../hooks/hook-facts.js';
import { Hooks } from '../../hooks/hooks.js';
import { botActor } from '../../platform/actor.js';
import { distinct } from '../../platform/collections.js';
import { Database } from '../../platform/database/database.js';
import { readRow } from '../../platform/database/row-statements.js';
import { Row } from '../../platform/database/row.js';
import { prepared } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { found } from '../../platform/errors.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { LeasedWork } from '../../platform/leased-work/leased-work.js';
import { AT_ONCE, WorkKind } from '../../platform/leased-work/work-kind.js';
import { OneAtATime } from '../../platform/queues.js';
import { GRACE_MS, Shutdown } from '../../platform/shutdown.js';
import { AgentRun } from '../runs/agent-run.entity.js';
import { ProgressQueue } from '../runs/progress-queue.js';
import { RunLifecycle } from '../runs/run-lifecycle.js';
import { RunWatch } from '../runs/run-watch.js';
import { AgentLoop } from './agent-loop.js';
import { ChatVenue } from './chat-venue.js';
import { HostedRun, Place, RoutinePrompt, Trigger } from './hosted-run.entity.js';
import { routineRequest, webhookRequest } from './prompt/parts.js';
import { Transcript } from './transcript.js';
import { OpenRun, RunEnded, Turn } from './turn.js';
import { Next } from './venue.js';
import { dropOldestPosts, MOST_POSTS, takePosts } from './waiting-posts.js';
import { FAILURES, NOT_SHARED, NOTICE_METADATA } from './wording.js';

/** Turns are spent waiting for a model, so a node can take very many. A lane is its requester's, who cannot take all. */
const LIMITS = { lanesPerNode: 2000, lanesPerOwner: 1000, graceMs: GRACE_MS };
const MOST_REQUESTS_AT_ONCE = 100;
/** A run whose turns keep throwing is given up, so that it cannot block its place for good. */
const MOST_ATTEMPTS = 8;
/** A run that was open at this many crashes in a row may be their cause. At one more, it fails. */
const SUSPECT_AT_CRASHES = 2;

export interface DueRoutine extends Omit<Place, 'threadId'> {
  routineId: string;
  requesterId: string;
  routine: RoutinePrompt;
}

/** Where requests wait: in their place, or with the other posts of their webhook. */
type Queue = Place & Pick<Trigger, 'webhookId'>;

/** A queue has one lane, so its requests are answered in order while others go on beside it. */
function laneOf({ botId, conversationId, threadId, webhookId }: Queue): string {
  return (webhookId ? [botId, conversationId, null, webhookId] : [botId, conversationId, threadId]).join(' ');
}

/** Gives nothing for the lane of a single run, whose key is its id. */
function queueOf(lane: string): Queue | undefined {
  const [botId = '', conversationId, threadId, webhookId = null] = lane.split(' ');
  return conversationId ? { botId, conversationId, threadId: threadId || null, webhookId } : undefined;
}

type Asking = Place & Pick<Trigger, 'requesterId' | 'msgIndex'> & Partial<Omit<Trigger, keyof Row>>;

const DELETE_TRIGGERS = prepared('delete-triggers', 'DELETE FROM hosted_triggers WHERE id = ANY ($1)');

/** What one person has written in a row is answered together. A routine's prompt is answered alone. */
async function takeRequest(
  tx: Tx,
  { botId, conversationId, threadId }: Place,
): Promise<{ request: Trigger[]; dueAt: Date | null }> {
  const waiting = await tx.manager.find(Trigger, {
    where: { botId, conversationId, threadId: threadId ?? IsNull(), webhookId: IsNull() },
    order: { msgIndex: 'ASC', id: 'ASC' },
    take: MOST_REQUESTS_AT_ONCE + 1,
  });
  const [first, ...rest] = waiting.slice(0, MOST_REQUESTS_AT_ONCE);
  if (!first) return { request: [], dueAt: null };
  const end = rest.findIndex(
    ({ requesterId, messageId }) => !first.messageId || !messageId || requesterId !== first.requesterId,
  );
  const request = [first, ...(end < 0 ? rest : rest.slice(0, end))];
  tx.dispatch(DELETE_TRIGGERS, [request.map(({ id }) => id)]);
  return { request, dueAt: waiting.length > request.length ? AT_ONCE : null };
}

/** In a channel: a mention, or a reply that names nobody in a thread where the bot has answered or is about to. */
async function isAddressed(
  tx: Tx,
  botId: string,
  { conversationId, mentions, parentMessageId: threadId }: HookFacts['personWroteToHostedBots']['message'],
): Promise<boolean> {
  if (mentions.length > 0 || !threadId) return mentions.includes(botId);
  const runMessage = { authorId: botId, card: JsonContains({ type: 'agent_run' }) };
  return (
    (await tx.manager.existsBy(Message, [
      { ...runMessage, parentMessageId: threadId },
      { ...runMessage, id: threadId },
    ])) || tx.manager.existsBy(Trigger, { botId, conversationId, threadId })
  );
}

/** From a request to the loop: queues it with the message that asked, starts its run, and gives the run its turns. */
@Injectable()
export class HostedWork {
  private readonly lanes: WorkKind;
  /** A start locks its bot. Those of one bot wait here, where they hold no connection that a request needs. */
  private readonly starts = new OneAtATime();
  private readonly suspects = new OneAtATime();

  constructor(
    private readonly database: Database,
    private readonly lifecycle: RunLifecycle,
    private readonly progressQueue: ProgressQueue,
    private readonly runWatch: RunWatch,
    private readonly appender: MessageAppender,
    private readonly transcript: Transcript,
    private readonly loop: AgentLoop,
    private readonly chat: ChatVenue,
    private readonly shutdown: Shutdown,
    work: LeasedWork,
    hooks: Hooks,
  ) {
    this.lanes = work.define('hosting', { ...LIMITS, takeTurn: (lease) => this.takeTurn(lease) });
    hooks.on('personWroteToHostedBots', 'hosting', async (tx, { message, botIds, isDm }) => {
      const { id: messageId, conversationId, parentMessageId, authorId: requesterId, msgIndex } = message;
      const threadId = parentMessageId ?? (isDm ? null : messageId);
      const asked = {
        conversationId,
        threadId,
        requesterId,
        messageId,
        msgIndex,
      };
      for (const botId of botIds)
        if (isDm || (await isAddressed(tx, botId, message))) await this.queue(tx, { ...asked, botId });
    });
    hooks.on('promptedWebhookPosted', 'hosting', async (tx, { messageId, ...post }) =>
      dropOldestPosts(tx, await this.queue(tx, { ...post, messageId, threadId: messageId })),
    );
    hooks.on('toolCallDecided', 'hosting', async (tx, { runId }) => {
      const { requesterId } = await readRow(tx, HostedRun, runId);
      this.lanes.wake(tx, { key: runId, owner: requesterId });
    });
  }

  /** Has the bot answer a routine's prompt at the top level of a conversation. */
  async queueRoutine(tx: Tx, due: DueRoutine): Promise<void> {
    const { lastMsgIndex: msgIndex } = await lockConversation(tx, due.conversationId);
    await this.queue(tx, { ...due, threadId: null, msgIndex });
  }

  isRoutineQueued(tx: Tx, botId: string, routineId: string): Promise<boolean> {
    return tx.manager.existsBy(Trigger, { botId, routineId });
  }

  async dropRoutine(tx: Tx, botId: string, routineId: string): Promise<void> {
    await tx.manager.delete(Trigger, { botId, routineId });
  }

  private async queue(tx: Tx, asking: Asking): Promise<Trigger> {
    const unset = { messageId: null, routineId: null, routine: null, webhookId: null };
    const trigger = await tx.insert(Trigger, { ...unset, ...asking });
    this.lanes.wake(tx, { key: laneOf(trigger), owner: trigger.requesterId });
    return trigger;
  }

  /** One turn takes one run as far as it can go: to its end, or to a wait for a person. */
  private async takeTurn(lease: Lease): Promise<Date | null> {
    const queue = queueOf(lease.key);
    const interrupted = await this.database.manager.findOneBy(HostedRun, { lane: lease.key });
    if (interrupted) {
      await this.carryOn(await lease.transaction((tx) => this.reopen(tx, interrupted.id, lease)), lease);
      return queue ? AT_ONCE : null;
    }
    if (!queue) return null;
    const { open, dueAt } = await this.starts.run(queue.botId, async () =>
      // A node that stops leaves what still waits to another.
      this.shutdown.begun || lease.signal.aborted
        ? { open: undefined, dueAt: AT_ONCE }
        : lease.transaction((tx) => this.startNext(tx, queue)),
    );
    if (open) await this.carryOn(open, lease);
    return dueAt;
  }

  private async startNext(tx: Tx, queue: Queue): Promise<{ open?: OpenRun; dueAt: Date | null }> {
    // The off switch and a change of mode take the bot's lock, and leaving takes the conversation's.
    const [locked, conversation] = await Promise.all([
      tx.lock(Bot, { id: queue.botId }),
      lockConversation(tx, queue.conversationId),
    ]);
    const bot = found(locked, 'bot');
    const { request, dueAt } = await (queue.webhookId
      ? takePosts(tx, bot, conversation, queue.webhookId)
      : takeRequest(tx, queue));
    const mayStart = request.length > 0 && bot.isActive && bot.deliveryMode === 'hosted';
    return { open: mayStart ? await this.start(tx, bot, request) : undefined, dueAt };
  }

  private async start(tx: Tx, bot: Bot, request: Trigger[]): Promise<OpenRun | undefined> {
    const last = request.at(-1) as Trigger;
    const { conversationId, threadId, requesterId, routineId, routine, webhookId } = last;
    const replyTo = threadId ? { id: threadId, field: 'thread_id' } : undefined;
    if (bot.visibility === 'owner' && !mayMaintain(bot, requesterId)) {
      const notice = { text: NOT_SHARED, metadataJson: NOTICE_METADATA };
      await this.appender.appendOne(tx, { ...notice, conversationId, author: botActor(bot), replyTo });
      return undefined;
    }
    const { id, messageId } = await this.lifecycle.start(tx, botActor(bot), {
      conversationId,
      idempotencyKey: `hosted:${last.id}`,
      triggerMessageId: last.messageId ?? undefined,
      routine: routineId && routine ? { id: routineId, name: routine.name, userId: requesterId } : undefined,
      replyTo,
    });
    const [message, run] = await Promise.all([
      readRow(tx, Message, messageId),
      tx.insert(HostedRun, {
        id,
        botId: bot.id,
        conversationId,
        threadId,
        requesterId,
        requestIds: distinct(request.map((trigger) => trigger.messageId)),
        webhookId,
        timeZone: routine?.timeZone ?? 'UTC',
        lane: laneOf(last),
        fileIds: [],
        speakerIds: distinct([requesterId, ...(routine?.authorIds ?? [])]),
        recipe: null,
        foundNoDocument: false,
        crashes: 0,
        isOpen: true,
      }),
    ]);
    if (routine) {
      const text = webhookId
        ? webhookRequest(routine, request.length, request.length < MOST_POSTS)
        : routineRequest(routine, run.createdAt);
      const sourceIds = [messageId, requesterId];
      await this.transcript.append(tx, run, [
        {
          kind: 'routine',
          round: 0,
          text,
          sourceIds,
          speakerIds: routine.authorIds ?? [],
          readerId: requesterId,
        },
      ]);
    }
    return { run, bot, message, progress: { rounds: 0, calls: 0, texts: [] } };
  }

  private async reopen(tx: Tx, id: string, lease: Lease): Promise<OpenRun> {
    const run = await readRow(tx, HostedRun, id);
    const crashes = run.crashes + Number(lease.wasAbandoned && run.isOpen);
    await tx.update(run, { crashes, isOpen: crashes < SUSPECT_AT_CRASHES });
    const { messageId } = await readRow(tx, AgentRun, run.id);
    const { msgIndex } = await readRow(tx, Message, messageId);
    const bot = await readRow(tx, Bot, run.botId);
    return {
      run,
      bot,
      message: { id: messageId, msgIndex },
      progress: await this.transcript.progressOf(tx, run.id),
    };
  }

  private async carryOn(open: OpenRun, lease: Lease): Promise<void> {
    const ended = new AbortController();
    const signal = AbortSignal.any([lease.signal, ended.signal]);
    const turn = new Turn(open, signal, lease, this.transcript, this.lifecycle, this.progressQueue);
    const stopListening = this.shutdown.onBegin(turn.handBack);
    if (this.shutdown.begun) turn.handBack();
    try {
      await this.runWatch.during(turn.run.id, ended, new RunEnded(), async () => {
        let next: Next = 'step';
        if (lease.attempt > MOST_ATTEMPTS || turn.run.crashes > SUSPECT_AT_CRASHES)
          next = await this.chat.fail(turn, FAILURES.keptFailing);
        else if (!turn.run.isOpen) next = await this.takeStepAlone(turn);
        while (next === 'step') next = await this.loop.takeStep(this.chat, turn);
      });
    } catch (error) {
      if (!(error instanceof RunEnded || ended.signal.aborted)) throw error;
    } finally {
      stopListening();
    }
  }

  /** Suspects take their next step one at a time, so that one more crash is laid to the run that caused it. */
  private takeStepAlone(turn: Turn): Promise<Next> {
    return this.suspects.run('node', async () => {
      turn.signal.throwIfAborted();
      await turn.write((_tx, { run }) => ({ show: { status: run.status }, store: { isOpen: true } }));
      return this.loop.takeStep(this.chat, turn);
    });
  }
}
