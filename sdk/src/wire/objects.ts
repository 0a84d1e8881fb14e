// The Bot API's objects, named as on the wire. An id or a text without a value is "".
import type { Schemas } from './generated.js';

export type BotSelf = Schemas['BotSelf'];
export type SubscribableEvent = BotSelf['event_types'][number];
/** Its `description` holds the standing rules, which only people write. */
export type Profile = Schemas['BotProfile'];
/** In a DM, `user_id` is the person. */
export type Conversation = Schemas['BotConversation'];
export type Member = Schemas['BotMember'];
export type BotFile = Schemas['BotFile'];
export type HistoryMessage = Schemas['HistoryMessage'];

export type AgentRun = Schemas['BotRun'];
export type RunStatus = AgentRun['status'];
export type WorkingStatus = Exclude<RunStatus, 'completed' | 'failed' | 'cancelled' | 'expired'>;

export type Task = Schemas['BotTask'];
export type TaskAction = Schemas['ActOnTask']['action'];
export type Approval = Schemas['BotApproval'];
