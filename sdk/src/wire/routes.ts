import type { Modal } from './blocks.js';
import type { EventType } from './events.js';
import type {
  AgentRun,
  Approval,
  BotFile,
  BotSelf,
  Conversation,
  HistoryMessage,
  Profile,
  RunStatus,
  Task,
  TaskAction,
} from './objects.js';

type Ok<Fields = unknown> = { ok: boolean } & Fields;
type MessageAnswer = Ok<{ message_id: string; attachment_status?: 'attached'; warnings?: string[] }>;
type RunAnswer = Ok<{ agent_run: AgentRun }>;
type TaskAnswer = Ok<{ execution_task: Task }>;

export interface HistoryQuery {
  limit?: number;
  before_msg_index?: number;
  after_msg_index?: number;
  around_msg_index?: number;
  thread_id?: string;
  updated_since?: string;
}

export interface Outcome {
  update_message?: { text: string; metadata_json?: string };
  send_message?: { text: string; metadata_json?: string };
  ephemeral_text?: string;
  open_modal?: Modal;
  noop?: true;
}

export interface RunChange {
  status?: Exclude<RunStatus, 'expired'>;
  sequence?: number;
  public_text?: string;
  error_code?: string;
  attachments?: { file_id: string }[];
  cost_micro_cents?: number;
}

export interface NewTask {
  title: string;
  description?: string;
  allowed_actions?: TaskAction[];
}

export interface TaskChange {
  action: TaskAction;
  status?: 'open' | 'in_progress' | 'blocked' | 'completed';
  title?: string;
  description?: string;
  public_text?: string;
  error_code?: string;
}

export interface NewApproval {
  title: string;
  description?: string;
  approver_ids?: string[];
  machine_id?: string;
  expires_in_seconds?: number;
}

/** Every JSON route that takes a bot's token, under `/api/v1`. A test compares it with the OpenAPI document. */
export interface Routes {
  'GET /bot/me': { answer: Ok<{ bot: BotSelf }> };
  'GET /bot/profile': { answer: Ok<{ profile: Profile }> };
  'GET /bot/conversations': { answer: Ok<{ conversations: Conversation[] }> };
  'POST /bot/conversations/{id}/join': { answer: Ok };
  'POST /bot/dm': { body: { user_id: string }; answer: Ok<{ conversation_id: string }> };
  'GET /bot/events': {
    query: { cursor?: string; limit?: number; wait?: number };
    answer: Ok<{
      events: { event_id: string; event_type: EventType; created_at: string; payload_json: string }[];
      next_cursor: string;
      has_more: boolean;
      events_lost?: boolean;
    }>;
  };

  'POST /bot/messages': {
    body: {
      conversation_id: string;
      content?: string;
      thread_id?: string;
      metadata_json?: string;
      attachments?: { file_id: string }[];
      display_name?: string;
      display_avatar_url?: string;
    };
    answer: MessageAnswer;
  };
  'PATCH /bot/messages/{message_id}': {
    body: { content?: string; metadata_json?: string };
    answer: MessageAnswer;
  };
  'DELETE /bot/messages/{message_id}': { answer: MessageAnswer };
  'PUT /bot/messages/{message_id}/reactions/{emoji}': { answer: MessageAnswer };
  'DELETE /bot/messages/{message_id}/reactions/{emoji}': { answer: MessageAnswer };
  'GET /channels/{conversation_id}/messages': {
    query: HistoryQuery;
    answer: { messages: HistoryMessage[]; has_more: boolean; next_msg_index: number | null };
  };
  'POST /bot/interactions/{interaction_id}/respond': {
    body: Outcome;
    answer: Ok<{ outcome: keyof Outcome; warnings?: string[] }>;
  };

  'POST /bot/triggers/{trigger_id}/message': {
    body: { content?: string; metadata_json?: string };
    answer: MessageAnswer;
  };

  'POST /bot/files/upload_sessions': {
    body: { conversation_id: string; file_name: string; file_size: number; mime_type: string };
    answer: Ok<{
      upload: {
        file_id: string;
        upload_url: string;
        method: 'PUT';
        headers: { 'Content-Type': string };
        expires_at: number;
      };
      file: BotFile;
    }>;
  };
  'POST /bot/files/{file_id}/confirm': { body: { conversation_id: string }; answer: Ok<{ file: BotFile }> };
  'GET /bot/files/{file_id}/download_url': {
    query: { conversation_id: string };
    answer: Ok<{ file_id: string; download_url: string; expires_at: number; file: BotFile }>;
  };

  'POST /bot/agent_runs': {
    body: {
      conversation_id: string;
      trigger_message_id?: string;
      widget_id?: string;
      parent_message_id?: string;
      content?: string;
    };
    answer: RunAnswer;
  };
  'GET /bot/agent_runs/{run_id}': { answer: RunAnswer };
  'PATCH /bot/agent_runs/{run_id}': { body: RunChange; answer: RunAnswer };
  'POST /bot/agent_runs/{run_id}/cancel': { answer: RunAnswer };

  'POST /bot/execution_tasks': {
    body: NewTask & { conversation_id?: string; thread_id?: string; agent_run_id?: string };
    answer: TaskAnswer & {
      runtime_capability: {
        token: string;
        token_prefix: string;
        allowed_actions: TaskAction[];
        expires_at: string;
      };
    };
  };
  'GET /bot/execution_tasks/{widget_id}': { answer: TaskAnswer };
  'PATCH /bot/execution_tasks/{widget_id}': {
    body: TaskChange & { sequence: number; idempotency_key?: string };
    answer: TaskAnswer;
  };
  'POST /bot/execution_tasks/{widget_id}/cancel': { answer: TaskAnswer };

  'POST /bot/approvals': {
    body: NewApproval & { conversation_id: string; agent_run_id?: string };
    answer: Ok<{ approval: Approval }>;
  };
  'GET /bot/approvals/{id}': { query: { wait?: number }; answer: Ok<{ approval: Approval }> };
}
