import type { BotEvent } from './wire/events.js';

export interface Place {
  conversationId: string;
  threadId?: string;
  /** The message that the bot is answering. */
  triggerMessageId?: string;
}

export function placeOf({ type, data }: BotEvent): Place {
  return {
    conversationId: data.conversation_id,
    threadId: ('thread_id' in data && data.thread_id) || undefined,
    triggerMessageId: type === 'MESSAGE_CREATED' ? data.message_id : undefined,
  };
}
