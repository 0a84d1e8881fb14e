// Made by `npm run types:generate` from the OpenAPI document. Do not edit.

export type Schemas = components['schemas'];

export interface components {
  schemas: {
    ActOnTask: {
      idempotency_key?: string;
      action: 'update' | 'complete' | 'fail' | 'cancel';
      sequence: number;
      status?: 'open' | 'in_progress' | 'blocked' | 'completed' | 'cancelled';
      title?: string;
      description?: string;
      public_text?: string;
      error_code?: string;
    };
    AnswerContent: {
      text?: string;
      metadata_json?: string;
    };
    ApprovalAnswer: {
      ok: boolean;
      approval: components['schemas']['BotApproval'];
    };
    AskApproval: {
      conversation_id: string;
      title: string;
      description?: string;
      agent_run_id?: string;
      approver_ids?: string[];
      machine_id?: string;
      always_ask?: boolean;
      expires_in_seconds?: number;
    };
    AttachmentInput: {
      file_id: string;
    };
    BotApproval: {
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
    };
    BotContent: {
      content?: string;
      metadata_json?: string;
      attachments?: components['schemas']['AttachmentInput'][];
    };
    BotConversation: {
      id: string;
      type: 'group' | 'dm';
      scope: 'public' | 'private' | 'dm';
      name: string;
      user_id: string;
      is_member: boolean;
    };
    BotConversationsAnswer: {
      ok: boolean;
      conversations: components['schemas']['BotConversation'][];
    };
    BotDownloadAnswer: {
      ok: boolean;
      file: components['schemas']['BotFile'];
      file_id: string;
      download_url: string;
      expires_at: number;
    };
    BotFile: {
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
    };
    BotFileAnswer: {
      ok: boolean;
      file: components['schemas']['BotFile'];
    };
    BotMeAnswer: {
      ok: boolean;
      bot: components['schemas']['BotSelf'];
    };
    BotMember: {
      id: string;
      type: 'user' | 'bot';
      name: string;
      joined_at: string;
    };
    BotMembersAnswer: {
      ok: boolean;
      members: components['schemas']['BotMember'][];
      next_cursor: string;
    };
    BotProfile: {
      id: string;
      name: string;
      title: string;
      description: string;
      tier: 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';
      voice: string;
      owner_user_id: string;
      spend: components['schemas']['BotSpend'];
      machines: components['schemas']['OwnerMachine'][];
    };
    BotProfileAnswer: {
      ok: boolean;
      profile: components['schemas']['BotProfile'];
    };
    BotRoutes: {
      'DELETE /bot/events/lease': {
        query: {
          worker_id: string;
        };
        answer: components['schemas']['Ok'];
      };
      'DELETE /bot/messages/{message_id}': {
        answer: components['schemas']['MessageAnswer'];
      };
      'DELETE /bot/messages/{message_id}/reactions/{emoji}': {
        answer: components['schemas']['MessageAnswer'];
      };
      'GET /bot/agent_runs/{run_id}': {
        answer: components['schemas']['RunAnswer'];
      };
      'GET /bot/approvals/{id}': {
        query: {
          wait?: number;
        };
        answer: components['schemas']['ApprovalAnswer'];
      };
      'GET /bot/conversations': {
        answer: components['schemas']['BotConversationsAnswer'];
      };
      'GET /bot/conversations/{id}/members': {
        query: {
          limit?: number;
          cursor?: string;
        };
        answer: components['schemas']['BotMembersAnswer'];
      };
      'GET /bot/events': {
        query: {
          wait?: number;
          cursor?: string;
          limit?: number;
          unfinished?: boolean;
          conversation_id?: string;
        };
        answer: components['schemas']['PollAnswer'];
      };
      'GET /bot/execution_tasks/{widget_id}': {
        answer: components['schemas']['TaskAnswer'];
      };
      'GET /bot/files/{file_id}/download_url': {
        query: {
          conversation_id: string;
        };
        answer: components['schemas']['BotDownloadAnswer'];
      };
      'GET /bot/me': {
        answer: components['schemas']['BotMeAnswer'];
      };
      'GET /bot/profile': {
        answer: components['schemas']['BotProfileAnswer'];
      };
      'GET /channels/{conversation_id}/messages': {
        query: {
          limit?: number;
          before_msg_index?: number;
          after_msg_index?: number;
          around_msg_index?: number;
          thread_id?: string;
          updated_since?: string;
        };
        answer: components['schemas']['HistoryAnswer'];
      };
      'PATCH /bot/agent_runs/{run_id}': {
        body: components['schemas']['UpdateRun'];
        answer: components['schemas']['RunAnswer'];
      };
      'PATCH /bot/execution_tasks/{widget_id}': {
        body: components['schemas']['ActOnTask'];
        answer: components['schemas']['TaskAnswer'];
      };
      'PATCH /bot/messages/{message_id}': {
        body: components['schemas']['BotContent'];
        answer: components['schemas']['MessageAnswer'];
      };
      'POST /bot/agent_runs': {
        body: components['schemas']['CreateRun'];
        answer: components['schemas']['RunAnswer'];
      };
      'POST /bot/agent_runs/{run_id}/cancel': {
        answer: components['schemas']['RunAnswer'];
      };
      'POST /bot/agent_runs/{run_id}/model_key': {
        answer: components['schemas']['RunModelKey'];
      };
      'POST /bot/approvals': {
        body: components['schemas']['AskApproval'];
        answer: components['schemas']['ApprovalAnswer'];
      };
      'POST /bot/approvals/{id}/use': {
        answer: components['schemas']['ApprovalAnswer'];
      };
      'POST /bot/conversations/{id}/join': {
        answer: components['schemas']['Ok'];
      };
      'POST /bot/dm': {
        body: components['schemas']['OpenDm'];
        answer: components['schemas']['DmAnswer'];
      };
      'POST /bot/execution_tasks': {
        body: components['schemas']['CreateTask'];
        answer: components['schemas']['NewTaskAnswer'];
      };
      'POST /bot/execution_tasks/{widget_id}/cancel': {
        answer: components['schemas']['TaskAnswer'];
      };
      'POST /bot/files/{file_id}/confirm': {
        body: components['schemas']['InConversation'];
        answer: components['schemas']['BotFileAnswer'];
      };
      'POST /bot/files/upload_sessions': {
        body: components['schemas']['StartBotUpload'];
        answer: components['schemas']['BotUploadAnswer'];
      };
      'POST /bot/interactions/{interaction_id}/respond': {
        body: components['schemas']['Respond'];
        answer: components['schemas']['Responded'];
      };
      'POST /bot/messages': {
        body: components['schemas']['SendBotMessage'];
        answer: components['schemas']['MessageAnswer'];
      };
      'POST /bot/triggers/{trigger_id}/message': {
        body: components['schemas']['BotContent'];
        answer: components['schemas']['MessageAnswer'];
      };
      'PUT /bot/agent_runs/{run_id}/steps/{step_id}': {
        body: components['schemas']['PutStep'];
        answer: components['schemas']['StepAnswer'];
      };
      'PUT /bot/events/finished': {
        body: components['schemas']['FinishEvents'];
        answer: components['schemas']['Ok'];
      };
      'PUT /bot/events/lease': {
        body: components['schemas']['TakeLease'];
        answer: components['schemas']['LeaseAnswer'];
      };
      'PUT /bot/messages/{message_id}/reactions/{emoji}': {
        answer: components['schemas']['MessageAnswer'];
      };
    };
    BotRun: {
      id: string;
      idempotency_key: string;
      conversation_id: string;
      trigger_message_id: string;
      message_id: string;
      widget_id: string;
      status:
        | 'accepted'
        | 'queued'
        | 'thinking'
        | 'gathering_context'
        | 'using_tool'
        | 'waiting_for_user'
        | 'writing'
        | 'finalizing'
        | 'completed'
        | 'failed'
        | 'cancelled'
        | 'expired';
      status_text: string;
      sequence: number;
      is_terminal: boolean;
      public_text: string;
      error_code: string;
      bot_metadata_json: string;
      attachments: components['schemas']['BotFile'][];
      attachment_status: 'none' | 'attached';
      started_at: string;
      updated_at: string;
      completed_at: string | null;
    };
    BotSelf: {
      id: string;
      space_id: string;
      display_name: string;
      avatar_url: string;
      is_active: boolean;
      event_types: (
        | 'MESSAGE_CREATED'
        | 'MESSAGE_UPDATED'
        | 'MESSAGE_DELETED'
        | 'REACTION_ADDED'
        | 'REACTION_REMOVED'
        | 'MEMBER_JOINED'
        | 'MEMBER_LEFT'
      )[];
      channel_ids: string[];
      event_delivery_mode: 'poll' | 'webhook' | 'hosted';
      webhook_url: string;
    };
    BotSpend: {
      month: string;
      spent_micro_cents: number;
      max_spend_micro_cents: number | null;
    };
    BotStep: {
      id: string;
      title: string;
      status: 'running' | 'completed' | 'failed' | 'denied' | 'cancelled' | 'unknown';
      started_at: string;
      ended_at: string | null;
    };
    BotTask: {
      widget_id: string;
      conversation_id: string;
      agent_run_id: string;
      status:
        'open' | 'in_progress' | 'blocked' | 'completed' | 'accepted' | 'rejected' | 'cancelled' | 'closed';
      title: string;
      description: string;
      public_text: string;
      error_code: string;
      sequence: number;
      artifacts: components['schemas']['BotFile'][];
      created_at: string;
      updated_at: string;
      closed_at: string | null;
    };
    BotUpload: {
      method: 'PUT';
      headers: components['schemas']['UploadHeaders'];
      file_id: string;
      upload_url: string;
      expires_at: number;
    };
    BotUploadAnswer: {
      ok: boolean;
      file: components['schemas']['BotFile'];
      upload: components['schemas']['BotUpload'];
    };
    CreateRun: {
      idempotency_key?: string;
      conversation_id: string;
      trigger_message_id?: string;
      widget_id?: string;
      parent_message_id?: string;
      thread_id?: string;
      content?: string;
    };
    CreateTask: {
      idempotency_key?: string;
      conversation_id?: string;
      parent_message_id?: string;
      thread_id?: string;
      agent_run_id?: string;
      title: string;
      description?: string;
      allowed_actions?: ('update' | 'complete' | 'fail' | 'cancel')[];
    };
    DmAnswer: {
      ok: boolean;
      conversation_id: string;
    };
    FinishEvents: {
      cursors: string[];
    };
    HistoryAnswer: {
      messages: components['schemas']['HistoryMessage'][];
      has_more: boolean;
      next_msg_index: number | null;
    };
    HistoryMessage: {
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
      system_type:
        | 'user_joined'
        | 'user_left'
        | 'channel_renamed'
        | 'bot_loop_paused'
        | 'program_took_over'
        | 'hosting_resumed'
        | 'topic_started'
        | null;
      system_data: components['schemas']['HistorySystemData'] | null;
      reaction_count: number;
      attachments: components['schemas']['BotFile'][];
      bot_metadata_json: string | null;
      mentions: string[];
      via?: 'webhook' | 'mcp' | 'guest' | 'forward';
    };
    HistorySystemData: {
      user_id: string;
      user_name: string;
      target_id: string;
      target_name: string;
      old_value: string | null;
      new_value: string | null;
    };
    InConversation: {
      conversation_id: string;
    };
    LeaseAnswer: {
      ok: boolean;
      is_holder: boolean;
      checked_at: string;
    };
    MessageAnswer: {
      ok: boolean;
      message_id: string;
      attachment_status?: 'attached';
      warnings?: string[];
    };
    ModalField: {
      name: string;
      label: string;
      type?: 'text' | 'textarea' | 'select' | 'checkbox';
      required?: boolean;
      options?: components['schemas']['ModalOption'][];
    };
    ModalOption: {
      label: string;
      value: string;
    };
    NewTaskAnswer: {
      ok: boolean;
      execution_task: components['schemas']['BotTask'];
      runtime_capability: components['schemas']['RuntimeCapability'];
    };
    Ok: {
      ok: boolean;
    };
    OpenDm: {
      user_id: string;
    };
    OpenModal: {
      title: string;
      callback_id?: string;
      submit_label?: string;
      fields?: components['schemas']['ModalField'][];
    };
    OwnerMachine: {
      id: string;
      name: string;
      effective_local_execution: 'never_allow' | 'ask_every_time' | 'always_allow';
    };
    PollAnswer: {
      ok: boolean;
      events: components['schemas']['PolledEvent'][];
      next_cursor: string;
      has_more: boolean;
      events_lost?: boolean;
    };
    PolledEvent: {
      event_id: string;
      event_type:
        | 'MESSAGE_CREATED'
        | 'MESSAGE_UPDATED'
        | 'MESSAGE_DELETED'
        | 'REACTION_ADDED'
        | 'REACTION_REMOVED'
        | 'MEMBER_JOINED'
        | 'MEMBER_LEFT'
        | 'INTERACTION'
        | 'SLASH_COMMAND'
        | 'TASK_REVIEWED'
        | 'AGENT_RUN_STOPPED'
        | 'APPROVAL_DECIDED'
        | 'ROUTINE_DUE';
      created_at: string;
      payload_json: string;
      cursor?: string;
    };
    PutStep: {
      title: string;
      status: 'running' | 'completed' | 'failed' | 'denied' | 'cancelled' | 'unknown';
      input?: string;
      output?: string;
    };
    Respond: {
      update_message?: components['schemas']['AnswerContent'];
      send_message?: components['schemas']['AnswerContent'];
      ephemeral_text?: string;
      open_modal?: components['schemas']['OpenModal'];
      noop?: boolean;
    };
    Responded: {
      ok: boolean;
      outcome: 'update_message' | 'send_message' | 'ephemeral_text' | 'open_modal' | 'noop';
      warnings?: string[];
    };
    RunAnswer: {
      ok: boolean;
      agent_run: components['schemas']['BotRun'];
      cost_micro_cents?: number;
    };
    RunModelKey: {
      ok: boolean;
      key: string;
    };
    RuntimeCapability: {
      token: string;
      token_prefix: string;
      allowed_actions: ('update' | 'complete' | 'fail' | 'cancel')[];
      expires_at: string;
    };
    SendBotMessage: {
      content?: string;
      metadata_json?: string;
      attachments?: components['schemas']['AttachmentInput'][];
      conversation_id: string;
      parent_message_id?: string;
      thread_id?: string;
      display_name?: string;
      display_avatar_url?: string;
    };
    StartBotUpload: {
      conversation_id: string;
      file_name: string;
      file_size: number;
      mime_type?: string;
    };
    StepAnswer: {
      ok: boolean;
      step: components['schemas']['BotStep'];
    };
    TakeLease: {
      worker_id: string;
      wait?: number;
    };
    TaskAnswer: {
      ok: boolean;
      execution_task: components['schemas']['BotTask'];
    };
    UpdateRun: {
      status?:
        | 'accepted'
        | 'queued'
        | 'thinking'
        | 'gathering_context'
        | 'using_tool'
        | 'waiting_for_user'
        | 'writing'
        | 'finalizing'
        | 'completed'
        | 'failed'
        | 'cancelled';
      sequence?: number;
      public_text?: string;
      error_code?: string;
      attachments?: components['schemas']['AttachmentInput'][];
      cost_micro_cents?: number;
    };
    UploadHeaders: {
      'Content-Type': string;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
