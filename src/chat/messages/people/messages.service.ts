import { Injectable } from '@nestjs/common';
import { In, IsNull, LessThan, MoreThanOrEqual } from 'typeorm';
import { requireMember } from '../../conversations/conversation-access.js';
import { personSpeaker } from '../../conversations/speaker.js';
import { Person } from '../../../people/identity/access/person.js';
import { Database } from '../../../platform/database/database.js';
import { forbidden, invalid } from '../../../platform/errors.js';
import { Claim } from '../../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../../platform/idempotency/idempotency.js';
import { MAX_INT } from '../../../platform/input/rules.js';
import { cursorKey, Page, toPage } from '../../../platform/paging.js';
import { LiveUpdates } from '../../../platform/signals/live-updates.js';
import { findMessage, lockLiveMessage, lockMessage } from '../message-lookup.js';
import { Message } from '../message.entity.js';
import { requireOwnPlainMessage } from '../own-message.js';
import { ReactionsService } from '../reactions/reactions.service.js';
import { MessageAppender } from '../writing/message-appender.js';
import { MessageEditor } from '../writing/message-editor.js';
import { messageView, messageViews, newMessageView } from './message-views.js';
import { MessageQuery, MessageView, SendMessage } from './message.dto.js';

function requireContent(text: string, files: unknown[] = []): void {
  if (text.trim() === '' && files.length === 0) throw invalid('text', 'must not be blank without files');
}

@Injectable()
export class MessagesService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly appender: MessageAppender,
    private readonly editor: MessageEditor,
    private readonly reactions: ReactionsService,
    live: LiveUpdates,
  ) {
    live.define('message', async (ids) =>
      messageViews(database, await database.manager.findBy(Message, { id: In(ids) })),
    );
  }

  async list(person: Person, conversationId: string, query: MessageQuery): Promise<Page<MessageView>> {
    const { threadId, updatedSince, topLevel, limit } = query;
    const lastIndex = cursorKey(query, (key) => /^\d+$/.test(key) && +key <= MAX_INT);
    await requireMember(this.database, personSpeaker(person), conversationId);
    const filters = {
      conversationId,
      ...(lastIndex && { msgIndex: LessThan(+lastIndex) }),
      ...(updatedSince && { modifiedAt: MoreThanOrEqual(new Date(updatedSince)) }),
      ...(topLevel && { parentMessageId: IsNull() }),
    };
    const replies = topLevel ? [] : [{ ...filters, parentMessageId: threadId }];
    const where = threadId ? [{ ...filters, id: threadId }, ...replies] : filters;
    const rows = await this.database.manager.find(Message, {
      where,
      order: { msgIndex: 'DESC' },
      take: limit + 1,
    });
    const { data, nextCursor } = toPage(rows, query, ({ msgIndex }) => String(msgIndex));
    return { data: await messageViews(this.database, data), nextCursor };
  }

  async read(person: Person, id: string): Promise<MessageView> {
    return messageView(this.database, await findMessage(this.database, personSpeaker(person), id));
  }

  async send(
    person: Person,
    conversationId: string,
    { text, parentMessageId, fileIds }: SendMessage,
    claim?: Claim,
  ): Promise<MessageView> {
    requireContent(text, fileIds);
    const replyTo = parentMessageId ? { id: parentMessageId, field: 'parentMessageId' } : undefined;
    const draft = { conversationId, author: personSpeaker(person), text, replyTo, fileIds };
    // The record of the key would outlive a delete of the message, and a repeat brings the same text anyway.
    const sent = await this.idempotency.once(claim, async (tx) => ({
      ...(await newMessageView(tx, await this.appender.appendOne(tx, draft))),
      text: '',
    }));
    return { ...sent, text };
  }

  edit(person: Person, id: string, text: string): Promise<MessageView> {
    const speaker = personSpeaker(person);
    return this.database.transaction(async (tx) => {
      const locked = await lockLiveMessage(tx, speaker, id);
      requireOwnPlainMessage(speaker, locked.message);
      requireContent(text, locked.message.attachments);
      await this.editor.rewrite(tx, locked, speaker, { text, metadataJson: null });
      return messageView(tx, locked.message);
    });
  }

  delete(person: Person, id: string): Promise<MessageView> {
    return this.database.transaction(async (tx) => {
      const locked = await lockMessage(tx, personSpeaker(person), id);
      const { authorId, authorType } = locked.message;
      if (authorType === 'system') throw forbidden('A system message cannot be deleted.');
      if (authorId !== person.userId && person.scope !== 'admin') {
        throw forbidden("Only a message's author or an administrator may delete it.");
      }
      await this.editor.erase(tx, locked, person.userId);
      return messageView(tx, locked.message);
    });
  }

  react(person: Person, id: string, emoji: string, isOn: boolean): Promise<MessageView> {
    return this.database.transaction(async (tx) =>
      messageView(tx, await this.reactions.set(tx, personSpeaker(person), id, emoji, isOn)),
    );
  }
}
