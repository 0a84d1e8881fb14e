import { Injectable } from '@nestjs/common';
import { conversationsJoinedBy } from '../../chat/conversations/conversation-access.js';
import { Conversation } from '../../chat/conversations/conversation.entity.js';
import { loadParticipants } from '../../chat/conversations/participants.js';
import { Message, MOST_TEXT } from '../../chat/messages/message.entity.js';
import { MessagesService } from '../../chat/messages/messages.service.js';
import { messageViews } from '../../chat/messages/people/message-views.js';
import { SendQueue } from '../../chat/messages/writing/send-queue.js';
import { MessageSearch, MOST_QUERY } from '../../chat/search/message-search.js';
import { searchableText } from '../../chat/search/searchable-text.js';
import { Database } from '../../platform/database/database.js';
import { Queryable } from '../../platform/database/statement.js';
import { PageReads } from '../../platform/http/page-reads.js';
import { Field } from '../../platform/input/field.js';
import { integer, name, refined, text, timestamp, uuid } from '../../platform/input/rules.js';
import { mapPage, Page, readPage } from '../../platform/paging.js';
import { RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { admitWrite, McpCaller, McpTool, mcpTool } from './mcp-tool.js';

class PageArguments {
  @Field(integer(1, 100), { default: 20 }) limit!: number;
  @Field(text({ max: 400 }), { optional: true, description: 'The next_cursor of the page before.' })
  cursor?: string;
}

class ReadArguments extends PageArguments {
  @Field(uuid()) conversation_id!: string;
  @Field(uuid(), { optional: true, description: 'Only this message and its replies.' }) thread_id?: string;
}

class SearchArguments extends PageArguments {
  @Field(name(MOST_QUERY), { description: 'Words that must all be there. Also "a phrase" and -word.' })
  query!: string;
  @Field(uuid(), { optional: true }) conversation_id?: string;
  @Field(uuid(), { optional: true }) author_id?: string;
  @Field(timestamp(), { optional: true }) since?: string;
  @Field(timestamp(), { optional: true }) until?: string;
}

const CONTENT = refined(text({ max: MOST_TEXT }), 'must not be blank', (value) => value.trim() !== '');

class SendArguments {
  @Field(uuid()) conversation_id!: string;
  @Field(CONTENT, { description: 'Markdown.' }) text!: string;
  @Field(uuid(), { optional: true, description: 'Replies in the thread of this message.' })
  thread_id?: string;
}

// A model pays for every field that it reads, so what is empty is left out.

async function conversationPage(
  db: Queryable,
  callerId: string,
  { data, nextCursor }: Page<Conversation>,
): Promise<object> {
  const peerIdOf = ({ pair }: Conversation): string | null => pair?.find((id) => id !== callerId) ?? null;
  const participant = await loadParticipants(db, data.map(peerIdOf));
  const conversations = data.map((conversation) => {
    const { id, type, name, visibility } = conversation;
    return { id, type, name: name ?? participant(peerIdOf(conversation)).name, visibility };
  });
  return { conversations, next_cursor: nextCursor ?? undefined };
}

async function messagePage(db: Queryable, { data, nextCursor }: Page<Message>): Promise<object> {
  const messages = (await messageViews(db, data)).map(({ author, ...view }, index) => ({
    id: view.id,
    conversation_id: view.conversationId,
    thread_id: view.parentMessageId ?? undefined,
    author: { id: author.id, type: author.type, name: author.name },
    via: view.via ?? undefined,
    text: searchableText(data[index]!),
    reply_count: view.replyCount || undefined,
    is_deleted: view.isDeleted || undefined,
    created_at: view.createdAt,
  }));
  return { messages, next_cursor: nextCursor ?? undefined };
}

const LIST = {
  name: 'list_conversations',
  description: 'Lists the channels and direct messages that you are in. A DM is named after the other side.',
  shape: PageArguments,
};
const READ = {
  name: 'read_messages',
  description: 'Reads the messages of a conversation or of one thread, newest first.',
  shape: ReadArguments,
};
const SEARCH = {
  name: 'search_messages',
  description: 'Searches the messages of the conversations that you are in, newest first.',
  shape: SearchArguments,
};
const SEND = {
  name: 'send_message',
  description: 'Sends a message under your name to a conversation that you are in.',
  shape: SendArguments,
  writes: true,
} as const;

@Injectable()
export class ChatTools {
  constructor(
    private readonly database: Database,
    private readonly messages: MessagesService,
    private readonly index: MessageSearch,
    private readonly queue: SendQueue,
    private readonly limiter: RateLimiter,
    private readonly pageReads: PageReads,
  ) {}

  of(caller: McpCaller): McpTool[] {
    return [
      mcpTool(LIST, (input) => this.pageReads.queued(caller.id, () => this.list(caller, input))),
      mcpTool(READ, (input) => this.pageReads.queued(caller.id, () => this.read(caller, input))),
      mcpTool(SEARCH, (input) => this.pageReads.queued(caller.id, () => this.search(caller, input))),
      mcpTool(SEND, (input) => this.send(caller, input)),
    ];
  }

  private async list(caller: McpCaller, input: PageArguments): Promise<object> {
    const page = await readPage(conversationsJoinedBy(this.database, caller), input, 'oldest first');
    return conversationPage(this.database, caller.id, page);
  }

  private async read(caller: McpCaller, input: ReadArguments): Promise<object> {
    const { conversation_id: id, thread_id: threadId, ...paging } = input;
    const page = await this.messages.list(this.database, caller, id, { ...paging, threadId });
    return messagePage(this.database, page);
  }

  private async search(speaker: McpCaller, input: SearchArguments): Promise<object> {
    const { query: q, conversation_id: conversationId, author_id: authorId, ...rest } = input;
    const found = await this.index.search(
      this.database,
      { speaker },
      { ...rest, q, conversationId, authorId },
    );
    const page = mapPage(found, ({ message }) => message);
    return messagePage(this.database, page);
  }

  private async send(author: McpCaller, input: SendArguments): Promise<object> {
    const { conversation_id: conversationId, thread_id: threadId, text } = input;
    await admitWrite(this.limiter, author, conversationId);
    const replyTo = threadId ? { id: threadId, field: 'thread_id' } : undefined;
    const { id } = await this.queue.send({ conversationId, author, text, replyTo, via: 'mcp' });
    return { message_id: id };
  }
}
