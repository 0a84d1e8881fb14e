import { Injectable } from '@nestjs/common';
import { EventLog } from '../../../bots/events/event-log.js';
import { Hooks } from '../../../hooks/hooks.js';
import { Speaker } from '../../../platform/actor.js';
import { byId, distinct, groupBy } from '../../../platform/collections.js';
import { Settings } from '../../../platform/config/settings.js';
import { newId } from '../../../platform/database/row.js';
import { Tx } from '../../../platform/database/transaction.js';
import { ApiError, found, invalid } from '../../../platform/errors.js';
import { LiveUpdates } from '../../../platform/signals/live-updates.js';
import { refusalOf, requireUnarchived } from '../../conversations/conversation-access.js';
import { subscribersAmong } from '../../conversations/conversation-events.js';
import { attachFiles } from '../../files/attachments.js';
import { botFile } from '../../files/file.dto.js';
import { MessageNotices, News } from '../message-notices.js';
import { Message } from '../message.entity.js';
import {
  COUNT_REPLIES,
  INSERT_MESSAGES,
  LOCK_CONVERSATIONS,
  OpenConversation,
  Present,
  READ_MEMBERS,
  READ_ROOTS,
  ThreadPlace,
} from './append.sql.js';
import { Draft } from './draft.js';
import { afterBotMessage, isPaused } from './loop-breaker.js';
import { loadMentions } from './mentions.js';
import { messageEvent } from './message-event.js';
import { placeMessage, Resolved } from './new-message.js';

/** What a batch of drafts needs to know, read once under the conversations' locks. */
interface AppendContext {
  conversations: Map<string, OpenConversation>;
  members: Map<string, Present[]>;
  roots: Map<string, ThreadPlace>;
  mentionsIn: (draft: Draft) => string[];
  written: Message[];
  news: News[];
}

/** The one path by which any message is written. */
@Injectable()
export class MessageAppender {
  constructor(
    private readonly hooks: Hooks,
    private readonly events: EventLog,
    private readonly notices: MessageNotices,
    private readonly live: LiveUpdates,
    private readonly settings: Settings,
  ) {}

  async appendOne(tx: Tx, draft: Draft): Promise<Message> {
    const [result] = await this.append(tx, [draft]);
    if (result instanceof ApiError) throw result;
    return result as Message;
  }

  /** Gives each draft its message or its refusal. A refused draft is not numbered, so `msgIndex` has no gaps. */
  async append(tx: Tx, drafts: Draft[]): Promise<(Message | ApiError)[]> {
    if (drafts.length === 0) return [];
    const context = await this.readContext(tx, drafts);
    const results: (Message | ApiError)[] = [];
    for (const draft of drafts) {
      try {
        const resolved = this.resolve(context, draft);
        if (draft.author && draft.fileIds?.length) {
          const { isHostedDm: isSealed } = context.conversations.get(
            draft.conversationId,
          ) as OpenConversation;
          const message = { id: resolved.id, conversationId: draft.conversationId, isSealed };
          resolved.attachments = (await attachFiles(tx, draft.author, message, draft.fileIds)).map(botFile);
        }
        results.push(this.place(tx, context, draft, resolved));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        results.push(error);
      }
    }
    if (context.written.length > 0) this.store(tx, context);
    for (const message of context.written)
      if (message.authorType === 'user' && message.via !== 'mcp')
        await this.tellHostedBots(tx, context, message);
    const mirrored = context.written.filter(
      ({ conversationId, authorId }) => authorId && context.conversations.get(conversationId)?.mirrorOf,
    );
    if (mirrored.length > 0) await this.hooks.run(tx, 'mirroredMessagesChanged', { messages: mirrored });
    await this.notices.tell(tx, context.news);
    return results;
  }

  private async readContext(tx: Tx, drafts: Draft[]): Promise<AppendContext> {
    const conversationIds = distinct(drafts.map(({ conversationId }) => conversationId));
    const personIds = distinct(drafts.map(({ author }) => (author?.type === 'user' ? author.id : undefined)));
    const parentIds = distinct(drafts.map(({ replyTo }) => replyTo?.id));
    const [conversations, members, roots, mentionsIn] = await Promise.all([
      tx.run(LOCK_CONVERSATIONS, [conversationIds]),
      tx.run(READ_MEMBERS, [conversationIds, personIds]),
      parentIds.length > 0 ? tx.run(READ_ROOTS, [parentIds]) : [],
      loadMentions(tx, drafts),
    ]);
    return {
      conversations: byId(conversations),
      members: groupBy(members, ({ conversationId }) => conversationId),
      roots: byId(roots),
      mentionsIn,
      written: [],
      news: [],
    };
  }

  private resolve(context: AppendContext, draft: Draft): Resolved & { id: string } {
    const { conversationId, author, replyTo } = draft;
    const conversation = found(context.conversations.get(conversationId), 'conversation');
    const isMember = context.members.get(conversationId)?.some(({ id }) => id === author?.id) ?? false;
    if (author && !isMember) throw refusalOf(author, { ...conversation, isMember }) as ApiError;
    if (author) requireUnarchived(conversation);
    const parent = replyTo && context.roots.get(replyTo.id);
    if (replyTo && parent?.conversationId !== conversationId)
      throw invalid(replyTo.field, 'must be a message in this conversation');
    return { id: newId(), parentMessageId: parent?.rootId, mentions: context.mentionsIn(draft) };
  }

  private place(tx: Tx, context: AppendContext, draft: Draft, resolved?: Resolved): Message {
    const conversation = context.conversations.get(draft.conversationId) as OpenConversation;
    const message = placeMessage(conversation, draft, resolved);
    context.written.push(message);
    // Runs, tasks and approvals tell people themselves, when there is something to see. So does a mirror's source.
    if (!message.isSilent && !message.card && !conversation.mirrorOf) {
      const starterId = context.roots.get(draft.replyTo?.id ?? '')?.starterId;
      const isBot = (id: string): boolean =>
        context.members.get(conversation.id)?.some((member) => member.isBot && member.id === id) ?? false;
      context.news.push({ message, conversation, starterId, skippedIds: message.mentions.filter(isBot) });
    }
    this.live.publish(tx, { event: 'message.new', id: message.id, to: { conversationId: conversation.id } });
    if (
      draft.author &&
      !message.isSilent &&
      this.passesLoopBreaker(tx, context, conversation, draft.author)
    ) {
      this.tellBots(tx, context, conversation, message, draft.author);
    }
    return message;
  }

  private passesLoopBreaker(
    tx: Tx,
    context: AppendContext,
    conversation: OpenConversation,
    author: Speaker,
  ): boolean {
    const { id: conversationId, botExchange: before } = conversation;
    const now = conversation.changedAt.getTime();
    conversation.botExchange =
      author.type === 'bot' ? afterBotMessage(before, author.id, now, this.settings) : null;
    if (!isPaused(conversation.botExchange, now)) return true;
    if (!isPaused(before, now)) {
      const text =
        "Bots were answering each other in a loop. They do not get each other's messages here for a while, or until a person writes.";
      this.place(tx, context, { conversationId, text, system: { type: 'bot_loop_paused', subject: author } });
    }
    return false;
  }

  private tellBots(
    tx: Tx,
    context: AppendContext,
    conversation: OpenConversation,
    message: Message,
    author: Speaker,
  ): void {
    const members = context.members.get(conversation.id) ?? [];
    const polledBy = subscribersAmong(members, 'MESSAGE_CREATED', author.id);
    const streamers =
      conversation.type === 'dm' ? members.filter(({ id, isBot }) => isBot && id !== author.id) : [];
    const streamedBy = streamers.map(({ id }) => id);
    if (polledBy.length + streamedBy.length === 0) return;
    const audience = { streamedBy, mayHaveWebhooks: members.some(({ takesWebhooks }) => takesWebhooks) };
    this.events.record(tx, messageEvent('MESSAGE_CREATED', conversation, message), polledBy, audience);
  }

  private async tellHostedBots(tx: Tx, context: AppendContext, written: Message): Promise<void> {
    const members = context.members.get(written.conversationId) ?? [];
    const botIds = members.filter(({ answersPeople }) => answersPeople).map(({ id }) => id);
    if (botIds.length === 0) return;
    const isDm = context.conversations.get(written.conversationId)?.type === 'dm';
    const message = { ...written, authorId: written.authorId as string };
    await this.hooks.run(tx, 'personWroteToHostedBots', { message, botIds, isDm });
  }

  private store(tx: Tx, { conversations, written }: AppendContext): void {
    const ids = distinct(written.map(({ conversationId }) => conversationId));
    const advanced = ids.map((id) => {
      const { lastMsgIndex, changedAt, botExchange } = conversations.get(id) as OpenConversation;
      return { id, lastMsgIndex, changedAt, botExchange };
    });
    tx.dispatch(INSERT_MESSAGES, [JSON.stringify(written), JSON.stringify(advanced), ids]);
    const rootIds = written.flatMap(({ parentMessageId }) => parentMessageId ?? []);
    if (rootIds.length > 0) tx.dispatch(COUNT_REPLIES, [rootIds]);
  }
}
