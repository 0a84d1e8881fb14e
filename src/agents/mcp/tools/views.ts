import { Conversation } from '../../../chat/conversations/conversation.entity.js';
import { loadParticipants } from '../../../chat/conversations/participants.js';
import { Message } from '../../../chat/messages/message.entity.js';
import { messageViews } from '../../../chat/messages/people/message-views.js';
import { searchableText } from '../../../chat/search/searchable-text.js';
import { Queryable } from '../../../platform/database/statement.js';
import { Page } from '../../../platform/paging.js';

// A model pays for every field that it reads, so what is empty is left out.

export async function conversationPage(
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

export async function messagePage(db: Queryable, { data, nextCursor }: Page<Message>): Promise<object> {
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
