// An event's data travels as JSON inside a string, so a test checks these types against real events.
import type { BotFile } from './objects.js';

export interface Message {
  message_id: string;
  conversation_id: string;
  conversation_type: 'dm' | 'group';
  thread_id: string;
  parent_message_id: string;
  author_id: string;
  author_name: string;
  author_type: 'user' | 'bot';
  text: string;
  /** Set on text that was posted from outside, under the author's name, or that they forwarded. */
  via?: 'webhook' | 'mcp' | 'guest' | 'forward';
  msg_index: number;
  sent_at: string;
  mentions: string[];
  attachments: BotFile[];
  /** The message was deleted before the event was read. No handler gets such a one. */
  is_deleted?: true;
  conversation_context: {
    conversation_id: string;
    type: 'chat' | 'thread';
    scope: 'dm' | 'public' | 'private';
    is_direct: boolean;
    is_public: boolean;
  };
}

interface Act {
  conversation_id: string;
  /** Who acted. */
  user_id: string;
}

export interface Interaction extends Act {
  interaction_id: string;
  type: 'button.click' | 'select.change' | 'modal.submit';
  action_id: string;
  value: string;
  callback_id: string;
  values: Record<string, string | boolean>;
  message_id: string;
  expires_at: string;
}

export interface Command extends Act {
  trigger_id: string;
  command: string;
  text: string;
  thread_id: string;
  expires_at: string;
}

export interface Review extends Act {
  widget_id: string;
  status: 'accepted' | 'rejected' | 'closed';
  sequence: number;
  comment: string;
}

export interface DueRoutine extends Act {
  routine_id: string;
  name: string;
  prompt: string;
  due_at: string;
}

export interface EventData {
  MESSAGE_CREATED: Message;
  MESSAGE_UPDATED: Message;
  MESSAGE_DELETED: Act & { message_id: string; msg_index: number };
  REACTION_ADDED: Act & { message_id: string; emoji: string };
  REACTION_REMOVED: EventData['REACTION_ADDED'];
  MEMBER_JOINED: Act & { member_id: string; member_type: 'user' | 'bot' };
  MEMBER_LEFT: EventData['MEMBER_JOINED'];
  INTERACTION: Interaction;
  SLASH_COMMAND: Command;
  TASK_REVIEWED: Review;
  ROUTINE_DUE: DueRoutine;
  AGENT_RUN_STOPPED: Act & { run_id: string; status: 'cancelled' | 'expired'; sequence: number };
  APPROVAL_DECIDED: Act & {
    approval_id: string;
    agent_run_id: string;
    status: 'approved' | 'denied' | 'expired';
    comment: string;
  };
}

export type EventType = keyof EventData;

/** An event, whichever way it came. */
export type BotEvent = {
  [Type in EventType]: { id: string; botId: string; type: Type; data: EventData[Type] };
}[EventType];
