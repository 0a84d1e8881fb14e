import { byId, distinct } from '../../platform/collections.js';
import { Queryable } from '../../platform/database/statement.js';
import { invalid } from '../../platform/errors.js';
import { READ_ROOTS } from './writing/append.sql.js';

/** Any message of a thread, and the field of the request that named it. */
export interface ReplyTarget {
  id: string;
  field: string;
}

/** The Bot API has two names for the thread to write in. */
export function replyTarget(input: {
  parent_message_id?: string;
  thread_id?: string;
}): ReplyTarget | undefined {
  const field = input.parent_message_id ? 'parent_message_id' : 'thread_id';
  const id = input[field];
  return id ? { id, field } : undefined;
}

/** The id of the thread's root message. */
export async function rootOf(
  db: Queryable,
  conversationId: string,
  { id, field }: ReplyTarget,
): Promise<string> {
  const [message] = await db.run(READ_ROOTS, [[id]]);
  if (message?.conversationId !== conversationId)
    throw invalid(field, 'must be a message in this conversation');
  return message.rootId;
}

/** Reads where some things' messages are, and gives the function that names the thread of one, if it is a reply. */
export async function loadThreads(
  db: Queryable,
  things: { messageId: string | null }[],
): Promise<(messageId: string | null) => string | null> {
  const messages = byId(await db.run(READ_ROOTS, [distinct(things.map(({ messageId }) => messageId))]));
  return (messageId) => {
    const rootId = messages.get(messageId ?? '')?.rootId;
    return rootId && rootId !== messageId ? rootId : null;
  };
}
