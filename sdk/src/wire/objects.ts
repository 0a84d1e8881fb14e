// The Bot API's objects, named as on the wire. An id or a text without a value is "".

export type SubscribableEvent =
  | 'MESSAGE_CREATED'
  | 'MESSAGE_UPDATED'
  | 'MESSAGE_DELETED'
  | 'REACTION_ADDED'
  | 'REACTION_REMOVED'
  | 'MEMBER_JOINED'
  | 'MEMBER_LEFT';

export interface BotSelf {
  id: string;
  space_id: string;
  display_name: string;
  avatar_url: string;
  is_active: boolean;
  event_types: SubscribableEvent[];
  channel_ids: string[];
  event_delivery_mode: 'poll' | 'webhook';
  webhook_url: string;
}

export interface Profile {
  id: string;
  name: string;
  title: string;
  /** The standing rules, which only people write. */
  description: string;
  tier: 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';
  voice: string;
  owner_user_id: string;
  spend: { month: string; spent_micro_cents: number; max_spend_micro_cents: number | null };
  machines: {
    id: string;
    name: string;
    effective_local_execution: 'never_allow' | 'ask_every_time' | 'always_allow';
  }[];
}

export interface Conversation {
  id: string;
  type: 'group' | 'dm';
  scope: 'public' | 'private' | 'dm';
  name: string;
  /** The person in a DM. */
  user_id: string;
  is_member: boolean;
}

export interface BotFile {
  file_id: string;
  conversation_id: string;
  message_id: string;
  file_type: 'image' | 'video' | 'audio' | 'document' | 'archive' | 'other';
  file_name: string;
  mime_type: string;
  file_size: number;
  status: 'uploading' | 'ready';
  created_at_unix: number;
  width: number;
  height: number;
}

export interface HistoryMessage {
  id: string;
  text: string;
  author_id: string;
  author_name: string;
  author_type: 'user' | 'bot' | 'system';
  author_subtype: string;
  created_at: string;
  modified_at: string;
  msg_index: number;
  parent_message_id: string | null;
  is_deleted: boolean;
  is_system: boolean;
  system_type: 'user_joined' | 'user_left' | 'channel_renamed' | 'bot_loop_paused' | null;
  system_data: {
    user_id: string;
    user_name: string;
    target_id: string;
    target_name: string;
    old_value: string | null;
    new_value: string | null;
  } | null;
  reaction_count: number;
  attachments: BotFile[];
  bot_metadata_json: string | null;
  mentions: string[];
}

export type WorkingStatus =
  | 'accepted'
  | 'queued'
  | 'thinking'
  | 'gathering_context'
  | 'using_tool'
  | 'waiting_for_user'
  | 'writing'
  | 'finalizing';

export type RunStatus = WorkingStatus | 'completed' | 'failed' | 'cancelled' | 'expired';

export interface AgentRun {
  id: string;
  idempotency_key: string;
  conversation_id: string;
  trigger_message_id: string;
  message_id: string;
  widget_id: string;
  status: RunStatus;
  status_text: string;
  sequence: number;
  is_terminal: boolean;
  public_text: string;
  error_code: string;
  bot_metadata_json: string;
  attachments: BotFile[];
  attachment_status: 'none' | 'attached';
  started_at: string;
  updated_at: string;
  completed_at: string | null;
}

export type TaskAction = 'update' | 'complete' | 'fail' | 'cancel';

export interface Task {
  widget_id: string;
  conversation_id: string;
  agent_run_id: string;
  status: 'open' | 'in_progress' | 'blocked' | 'completed' | 'accepted' | 'rejected' | 'cancelled' | 'closed';
  title: string;
  description: string;
  public_text: string;
  error_code: string;
  sequence: number;
  artifacts: BotFile[];
  created_at: string;
  updated_at: string;
  closed_at: string | null;
}

export interface Approval {
  id: string;
  conversation_id: string;
  message_id: string;
  agent_run_id: string;
  machine_id: string;
  title: string;
  description: string;
  approver_ids: string[];
  status: 'pending' | 'approved' | 'denied' | 'expired';
  decided_by: string;
  comment: string;
  expires_at: string;
  created_at: string;
  decided_at: string | null;
}
