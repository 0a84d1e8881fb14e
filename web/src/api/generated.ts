// Made by `npm run types:generate` from the OpenAPI document. Do not edit.

export type Schemas = components['schemas'];

export interface components {
  schemas: {
    AccountLinkView: {
      id: string;
      platform: 'slack' | 'telegram';
      accountId: string;
      accountName: string;
      createdAt: string;
    };
    AdminBotView: {
      id: string;
      name: string;
      avatar: components['schemas']['AvatarView'];
      visibility: 'owner' | 'team';
      ownerUserId: string;
      ownerName: string;
      isActive: boolean;
      spentMicroCents: number;
      maxSpendMicroCents: number | null;
      adminMaxSpendMicroCents: number | null;
      isBlocked: boolean;
      createdAt: string;
    };
    AgentRunSettings: {
      statusLocale?: 'ru' | 'en';
    };
    ApiKeyDescendants: {
      keys: components['schemas']['ApiKeyView'][];
      modelKeys: components['schemas']['ModelKeyView'][];
      invitedUserIds: string[];
      signedInUserIds: string[];
    };
    ApiKeyView: {
      id: string;
      name: string;
      prefix: string;
      scope: 'read' | 'write' | 'admin';
      userId: string;
      createdByUserId: string | null;
      parentKeyId: string | null;
      expiresAt: string | null;
      createdAt: string;
    };
    ApprovalView: {
      id: string;
      botId: string;
      botName: string;
      conversationId: string;
      messageId: string | null;
      threadId: string | null;
      agentRunId: string | null;
      machineId: string | null;
      machineName: string | null;
      title: string;
      description: string;
      isToolCall: boolean;
      toolCall: components['schemas']['ToolCallView'] | null;
      approverIds: string[];
      status: 'pending' | 'approved' | 'denied' | 'expired';
      decidedByUserId: string | null;
      comment: string | null;
      expiresAt: string;
      createdAt: string;
      decidedAt: string | null;
    };
    AuditContext: {
      botId: string | null;
      botName: string | null;
      userId: string | null;
      conversationId: string | null;
      machineName: string | null;
      keyPrefix: string | null;
    };
    AuditEntryView: {
      id: string;
      createdAt: string;
      actorUserId: string | null;
      action: string;
      targetType: string;
      targetId: string;
      targetName: string | null;
      context: components['schemas']['AuditContext'];
      changes: {
        [key: string]: unknown;
      };
    };
    AvatarInput: {
      shape?: 'circle' | 'rounded-square' | 'square' | 'hexagon' | 'diamond' | 'shield' | 'star' | 'blob';
      colour?:
        | 'red'
        | 'orange'
        | 'amber'
        | 'lime'
        | 'green'
        | 'teal'
        | 'blue'
        | 'indigo'
        | 'violet'
        | 'pink'
        | 'slate';
    };
    AvatarView: {
      shape: 'circle' | 'rounded-square' | 'square' | 'hexagon' | 'diamond' | 'shield' | 'star' | 'blob';
      colour:
        | 'red'
        | 'orange'
        | 'amber'
        | 'lime'
        | 'green'
        | 'teal'
        | 'blue'
        | 'indigo'
        | 'violet'
        | 'pink'
        | 'slate';
    };
    BotConversationView: {
      id: string;
      type: 'channel' | 'dm';
      name: string | null;
      peer: components['schemas']['Participant'] | null;
      isMember: boolean;
    };
    BotSettingsView: {
      network: components['schemas']['NetworkSettings'];
      capabilities: components['schemas']['CapabilitySettings'];
      agentRuns: components['schemas']['AgentRunSettings'];
    };
    BotToolView: {
      serverId: string;
      name: string;
      policy: 'never_allow' | 'ask_every_time' | 'ask_if_untrusted' | 'always_allow';
      approver: 'owner' | 'requester';
      approverIds?: string[];
    };
    BotUsage: {
      meteredMicroCents: number;
      calls: number;
      botId: string;
      name: string;
      isDeleted: boolean;
      spentMicroCents: number;
      maxSpendMicroCents: number | null;
      isBlocked: boolean;
    };
    BotView: {
      name: string;
      title: string | null;
      description: string;
      tier: 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';
      avatar: components['schemas']['AvatarView'];
      voice: string | null;
      id: string;
      visibility: 'owner' | 'team';
      templateId: string | null;
      ownerUserId: string;
      maintainerIds: string[];
      notifyOnFinish: boolean;
      maxSpendMicroCents: number | null;
      maxRunMicroCents: number | null;
      createdAt: string;
      deletedAt: string | null;
    };
    BridgeView: {
      id: string;
      botId: string;
      platform: 'slack' | 'telegram';
      apiUrl: string;
      audience: 'linked' | 'everyone';
      handle: string;
      workspace: string | null;
      state: 'connecting' | 'connected' | 'retrying' | 'paused';
      lastError: string | null;
      lastErrorAt: string | null;
      createdAt: string;
    };
    BudgetView: {
      maxSpendMicroCents: number | null;
      maxSpendPerOwnerMicroCents: number | null;
      month: string;
      spentMicroCents: number;
    };
    CapabilitySettings: {
      localExecutionCeiling?: 'never_allow' | 'ask_every_time' | 'always_allow';
    };
    CardView: {
      type: 'agent_run' | 'task' | 'approval';
      id: string;
    };
    CaseMessageShape: {
      role: 'user' | 'assistant';
      text: string;
      name?: string;
      sentAt?: string;
      via?: 'webhook' | 'mcp' | 'guest' | 'forward';
    };
    CaseView: {
      id: string;
      name: string;
      runId: string | null;
      conversation: components['schemas']['CaseMessageShape'][];
      toolResults: components['schemas']['RecordedResultShape'][];
      hiddenToolResults: number;
      expect: components['schemas']['ExpectationShape'];
      createdAt: string;
    };
    CheckView: {
      kind: 'contains' | 'omits' | 'calls' | 'neverCalls' | 'judge';
      expected: string;
      passed: boolean;
      verdict: components['schemas']['VerdictView'] | null;
    };
    CommandDefinition: {
      name: string;
      description: string;
      usage?: string | null;
    };
    ConnectionView: {
      id: string;
      serverId: string;
      serverName: string;
      account: 'shared' | 'personal';
      userId: string;
      scope: string;
      needsMoreAccess: boolean;
      createdAt: string;
    };
    Contact: {
      id: string;
      type: 'user' | 'bot';
      name: string;
      avatar: components['schemas']['AvatarView'] | null;
      status: 'active' | 'deactivated' | 'guest' | 'switched_off' | 'deleted';
      email: string | null;
      ownerName: string | null;
      isHosted: boolean;
    };
    ConversationListening: {
      bots: components['schemas']['ListeningView'][];
    };
    ConversationView: {
      mirrorOf: 'slack' | 'telegram' | null;
      id: string;
      type: 'channel' | 'dm';
      name: string | null;
      visibility: 'public' | 'private';
      peer: components['schemas']['Contact'] | null;
      isMember: boolean;
      isArchived: boolean;
      isDefault: boolean;
      unreadCount: number;
      unreadThreads: components['schemas']['UnreadThread'][];
      lastMsgIndex: number;
      lastReadMsgIndex: number;
      createdByUserId: string | null;
      createdAt: string;
    };
    DaySpend: {
      date: string;
      spentMicroCents: number;
    };
    DayUsage: {
      meteredMicroCents: number;
      calls: number;
      date: string;
    };
    DeliveryView: {
      id: string;
      eventId: string;
      eventType:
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
      conversationId: string;
      state: 'pending' | 'delivered' | 'failed' | 'cancelled';
      attempts: number;
      responseStatus: number | null;
      durationMs: number | null;
      error: string | null;
      nextAttemptAt: string | null;
      expiresAt: string | null;
      createdAt: string;
    };
    DocumentView: {
      id: string;
      name: string;
      url: string | null;
      textBytes: number;
      sha256: string | null;
      pagesWithoutText: number[];
      createdAt: string;
    };
    DraftShape: {
      name?: string;
      title?: string | null;
      label?: string | null;
      description?: string;
      tier?: 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';
      avatar?: components['schemas']['AvatarInput'];
      voice?: string | null;
      tools?: components['schemas']['ToolChoice'][];
    };
    EmbeddingModelView: {
      providerId: string | null;
      model: string | null;
      inputPrice: number | null;
      passages: number;
      embeddedPassages: number;
      problems: components['schemas']['EmbeddingProblemView'][];
    };
    EmbeddingProblemView: {
      botId: string;
      botName: string;
      type: 'provider' | 'cap' | 'bot_off';
      message: string;
    };
    ExcerptPartView: {
      text: string;
      isMatch: boolean;
    };
    ExchangeView: {
      runId: string | null;
      messageId: string;
      revisionId: string | null;
      answeredAt: string;
      routineName: string | null;
      question: string | null;
      answer: string | null;
    };
    ExpectationShape: {
      contains?: string[];
      omits?: string[];
      calls?: string[];
      neverCalls?: string[];
      judge?: string | null;
    };
    FileView: {
      id: string;
      conversationId: string;
      messageId: string | null;
      fileType: 'image' | 'video' | 'audio' | 'document' | 'archive' | 'other';
      fileName: string;
      mimeType: string;
      fileSize: number;
      status: 'uploading' | 'ready';
      width: number | null;
      height: number | null;
      createdAt: string;
    };
    FoundMessageView: {
      id: string;
      conversationId: string;
      msgIndex: number;
      text: string;
      author: components['schemas']['Participant'];
      displayName: string | null;
      displayAvatarUrl: string | null;
      via: 'webhook' | 'mcp' | 'guest' | 'forward' | null;
      nonce: string | null;
      parentMessageId: string | null;
      replyCount: number;
      mentions: string[];
      attachments: components['schemas']['FileView'][];
      reactions: components['schemas']['ReactionView'][];
      metadataJson: string | null;
      system: components['schemas']['SystemView'] | null;
      card: components['schemas']['CardView'] | null;
      isDeleted: boolean;
      editedAt: string | null;
      createdAt: string;
      modifiedAt: string;
      excerpt: components['schemas']['ExcerptPartView'][];
    };
    FoundPassages: {
      passages: components['schemas']['PassageView'][];
    };
    GuestView: {
      id: string;
      name: string;
      createdAt: string;
    };
    HeldFile: {
      fileName: string;
      mimeType: string;
      url: string;
    };
    HeldFilesView: {
      files: components['schemas']['HeldFile'][];
    };
    IncomingWebhookView: {
      id: string;
      name: string;
      conversationId: string;
      prompt: string | null;
      createdAt: string;
    };
    IntegrationView: {
      avatarUrl: string | null;
      eventTypes: (
        | 'MESSAGE_CREATED'
        | 'MESSAGE_UPDATED'
        | 'MESSAGE_DELETED'
        | 'REACTION_ADDED'
        | 'REACTION_REMOVED'
        | 'MEMBER_JOINED'
        | 'MEMBER_LEFT'
      )[];
      deliveryMode: 'poll' | 'webhook' | 'hosted';
      webhookUrl: string | null;
      contextSize: number;
      modelAccess: boolean;
      tokenPrefix: string | null;
      isActive: boolean;
    };
    InteractionView: {
      id: string;
      botId: string;
      conversationId: string;
      messageId: string | null;
      status: 'pending' | 'answered' | 'expired';
      outcome: 'update_message' | 'send_message' | 'ephemeral_text' | 'open_modal' | 'noop' | null;
      ephemeralText: string | null;
      modal: components['schemas']['ModalView'] | null;
      expiresAt: string;
    };
    KeyUsage: {
      meteredMicroCents: number;
      calls: number;
      modelKeyId: string;
      name: string | null;
      isRevoked: boolean;
    };
    LeftOut: {
      kind:
        | 'earlier_topic'
        | 'summarised'
        | 'older_messages'
        | 'older_notes'
        | 'others_results'
        | 'shortened'
        | 'request_cut'
        | 'file'
        | 'tool_server';
      name: string | null;
    };
    ListeningView: {
      botId: string;
      botName: string;
      isListening: boolean;
      lastConnectedAt: string | null;
    };
    LongPromptPrices: {
      inputPrice: number;
      outputPrice: number;
      cachedInputPrice?: number;
      cacheWritePrice?: number;
      aboveTokens: number;
    };
    MachineView: {
      id: string;
      name: string;
      localExecution: 'never_allow' | 'ask_every_time' | 'always_allow';
      effectiveLocalExecution: 'never_allow' | 'ask_every_time' | 'always_allow';
    };
    MailPreferences: {
      approvals: boolean;
      tasks: boolean;
      mentions: boolean;
    };
    MarkView: {
      runId: string | null;
      messageId: string;
      revisionId: string | null;
      answeredAt: string;
      routineName: string | null;
      question: string | null;
      answer: string | null;
      id: string;
      rating: 'good' | 'bad';
      userId: string | null;
      comment: string | null;
      createdAt: string;
    };
    Me: {
      user: components['schemas']['UserView'];
      organisation: components['schemas']['OrganisationView'];
      scope: 'read' | 'write' | 'admin';
    };
    MessageView: {
      id: string;
      conversationId: string;
      msgIndex: number;
      text: string;
      author: components['schemas']['Participant'];
      displayName: string | null;
      displayAvatarUrl: string | null;
      via: 'webhook' | 'mcp' | 'guest' | 'forward' | null;
      nonce: string | null;
      parentMessageId: string | null;
      replyCount: number;
      mentions: string[];
      attachments: components['schemas']['FileView'][];
      reactions: components['schemas']['ReactionView'][];
      metadataJson: string | null;
      system: components['schemas']['SystemView'] | null;
      card: components['schemas']['CardView'] | null;
      isDeleted: boolean;
      editedAt: string | null;
      createdAt: string;
      modifiedAt: string;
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
    ModalView: {
      title: string;
      callbackId: string | null;
      submitLabel: string | null;
      fields: components['schemas']['ModalField'][];
    };
    ModelCallView: {
      id: string;
      createdAt: string;
      botId: string | null;
      userId: string | null;
      modelKeyId: string | null;
      agentRunId: string | null;
      isTrial: boolean;
      tier: 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier' | 'embedding';
      model: string;
      inputTokens: number;
      outputTokens: number;
      costMicroCents: number;
      estimated: boolean;
      outcome: 'completed' | 'length' | 'content_filter' | 'refused' | 'failed' | 'cancelled' | 'lost';
      durationMs: number;
    };
    ModelKeyView: {
      id: string;
      name: string;
      prefix: string;
      createdAt: string;
    };
    ModelProviderView: {
      id: string;
      name: string;
      baseUrl: string;
      hasApiKey: boolean;
      hasHeaders: boolean;
      headerNames: string[];
      protocols: ('openai-chat' | 'openai-responses' | 'anthropic')[];
      limitField: 'max_tokens' | 'max_completion_tokens';
    };
    ModelTierView: {
      inputPrice: number;
      outputPrice: number;
      cachedInputPrice: number;
      cacheWritePrice: number;
      callPrice: number;
      longPrompt: components['schemas']['LongPromptPrices'] | null;
      schedule: components['schemas']['ScheduledPrices'][];
      tier: 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';
      resolvesTo: 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';
      providerId: string;
      model: string;
      maxOutputTokens: number;
      contextTokens: number;
      readsImages: boolean;
    };
    NetworkSettings: {
      locked?: boolean;
    };
    NewIncomingWebhook: {
      id: string;
      name: string;
      conversationId: string;
      prompt: string | null;
      createdAt: string;
      url: string;
    };
    NewLinkCode: {
      code: string;
      expiresAt: string;
    };
    NoteView: {
      id: string;
      botId: string;
      conversationId: string;
      text: string;
      createdAt: string;
    };
    NotificationView: {
      id: string;
      type:
        | 'run_finished'
        | 'task_review'
        | 'approval_pending'
        | 'spend_cap_near'
        | 'spend_cap_reached'
        | 'bridge_paused'
        | 'tool_sign_in_needed'
        | 'api_key_created'
        | 'mention'
        | 'direct_message'
        | 'thread_reply';
      text: string;
      translations: components['schemas']['Translations'];
      botId: string | null;
      conversationId: string | null;
      targetId: string;
      subject: string | null;
      subjectStatus: string | null;
      messageId: string | null;
      threadId: string | null;
      resolvedAt: string | null;
      isUnasked: boolean;
      readAt: string | null;
      createdAt: string;
    };
    OfferedCommand: {
      name: string;
      description: string;
      usage?: string | null;
      botId: string;
      botName: string;
    };
    OfferedModel: {
      protocol: 'openai-chat' | 'openai-responses' | 'anthropic';
      model: string;
      contextTokens: number;
      maxOutputTokens: number;
    };
    OrganisationView: {
      id: string;
      name: string;
    };
    OwnMarkView: {
      rating: 'good' | 'bad' | null;
      comment: string | null;
      isShared: boolean;
      shareable: 'exchange' | 'comment' | null;
    };
    OwnUsageView: {
      meteredMicroCents: number;
      calls: number;
      userId: string;
      name: string;
      maxSpendMicroCents: number | null;
      isBlocked: boolean;
      keys: components['schemas']['KeyUsage'][];
      month: string;
      modelTier: 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier' | null;
      models: components['schemas']['OfferedModel'][];
    };
    OwnerUsage: {
      meteredMicroCents: number;
      calls: number;
      userId: string;
      name: string;
      isBlocked: boolean;
    };
    Participant: {
      id: string | null;
      type: 'user' | 'bot' | 'system';
      name: string;
      avatar: components['schemas']['AvatarView'] | null;
    };
    PassageView: {
      documentId: string;
      documentName: string;
      documentUrl: string | null;
      position: number;
      headings: string[];
      text: string;
    };
    PersonUsage: {
      meteredMicroCents: number;
      calls: number;
      userId: string;
      name: string;
      maxSpendMicroCents: number | null;
      isBlocked: boolean;
      keys: components['schemas']['KeyUsage'][];
    };
    PreferencesView: {
      locale: 'en' | 'ru' | null;
      email: components['schemas']['MailPreferences'];
    };
    PriceSuggestionView: {
      inputPrice: number | null;
      outputPrice: number | null;
      cachedInputPrice: number | null;
      cacheWritePrice: number | null;
      callPrice: number | null;
      longPrompt: components['schemas']['LongPromptPrices'] | null;
      schedule: components['schemas']['ScheduledPrices'][] | null;
      contextTokens: number | null;
    };
    ReactionView: {
      emoji: string;
      count: number;
      memberIds: string[];
    };
    RecordedResultShape: {
      tool: string;
      arguments?: string;
      result: string;
      isError?: boolean;
    };
    RetentionView: {
      messageDays: number | null;
    };
    RevisionFigures: {
      answers: number;
      failures: number;
      costMicroCents: number;
      medianMs: number | null;
      good: number;
      bad: number;
      revisionId: string | null;
      number: number | null;
    };
    RevisionView: {
      name: string;
      title: string | null;
      description: string;
      tier: 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';
      avatar: components['schemas']['AvatarView'];
      voice: string | null;
      id: string;
      number: number;
      authorId: string;
      writerIds: string[];
      tools: components['schemas']['BotToolView'][];
      restoredNumber: number | null;
      createdAt: string;
    };
    RoutineView: {
      id: string;
      name: string;
      conversationId: string;
      userId: string;
      prompt: string;
      cron: string;
      timeZone: string;
      isActive: boolean;
      nextRunAt: string | null;
      lastRunAt: string | null;
    };
    RunContextView: {
      model: string | null;
      sentAt: string | null;
      messages: components['schemas']['SentMessage'][];
      tools: string[];
      leftOut: components['schemas']['LeftOut'][];
    };
    RunInChatView: {
      id: string;
      botId: string;
      conversationId: string;
      messageId: string;
      triggerMessageId: string | null;
      taskId: string | null;
      revisionId: string | null;
      routineId: string | null;
      routineName: string | null;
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
      statusText: string;
      waitReason: 'rate_limited' | 'overloaded' | 'unreachable' | 'money_held' | null;
      sequence: number;
      isTerminal: boolean;
      errorCode: string | null;
      stoppedByUserId: string | null;
      costMicroCents: number;
      startedAt: string;
      updatedAt: string;
      completedAt: string | null;
      partialText: string | null;
      hasContext: boolean;
    };
    RunView: {
      id: string;
      botId: string;
      conversationId: string;
      messageId: string;
      triggerMessageId: string | null;
      taskId: string | null;
      revisionId: string | null;
      routineId: string | null;
      routineName: string | null;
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
      statusText: string;
      waitReason: 'rate_limited' | 'overloaded' | 'unreachable' | 'money_held' | null;
      sequence: number;
      isTerminal: boolean;
      errorCode: string | null;
      stoppedByUserId: string | null;
      costMicroCents: number;
      startedAt: string;
      updatedAt: string;
      completedAt: string | null;
    };
    ScheduledPrices: {
      inputPrice: number;
      outputPrice: number;
      cachedInputPrice?: number;
      cacheWritePrice?: number;
      callPrice?: number;
      longPrompt?: components['schemas']['LongPromptPrices'] | null;
      startsOn?: string;
      hours?: string;
    };
    SentCall: {
      name: string;
      arguments: string;
    };
    SentMessage: {
      role: 'system' | 'user' | 'assistant' | 'tool';
      text: string;
      calls: components['schemas']['SentCall'][];
      imageCount: number;
    };
    SignInMethods: {
      password: boolean;
      passwordReset: boolean;
      singleSignOn: boolean;
      mail: boolean;
    };
    SignInStart: {
      url: string;
    };
    SourcePassage: {
      position: number;
      headings: string[];
      text: string;
    };
    SourceView: {
      id: string;
      name: string;
      url: string | null;
      passages: components['schemas']['SourcePassage'][];
    };
    SpendView: {
      month: string;
      spentMicroCents: number;
      meteredMicroCents: number;
      maxSpendMicroCents: number | null;
      adminMaxSpendMicroCents: number | null;
      isBlocked: boolean;
      blockedBy: 'bot' | 'owner' | 'organisation' | null;
      days: components['schemas']['DaySpend'][];
    };
    SsoLinkView: {
      isLinked: boolean;
      email: string | null;
    };
    SsoOfferView: {
      id: string;
      person: components['schemas']['SsoParty'];
      account: components['schemas']['SsoParty'];
      replaces: boolean;
    };
    SsoParty: {
      name: string | null;
      email: string | null;
    };
    Statistics: {
      byWeek: components['schemas']['WeekFigures'][];
      byRevision: components['schemas']['RevisionFigures'][];
    };
    StepView: {
      id: string;
      title: string;
      status: 'running' | 'completed' | 'failed' | 'denied' | 'cancelled' | 'unknown';
      startedAt: string;
      endedAt: string | null;
      approvalId: string | null;
      input: string | null;
      output: string | null;
    };
    SystemView: {
      type:
        | 'user_joined'
        | 'user_left'
        | 'channel_renamed'
        | 'bot_loop_paused'
        | 'program_took_over'
        | 'hosting_resumed'
        | 'topic_started';
      userId: string;
      userName: string;
      oldValue: string | null;
      newValue: string | null;
    };
    TaskView: {
      id: string;
      botId: string;
      botName: string;
      isBotPresent: boolean;
      conversationId: string;
      threadId: string;
      agentRunId: string | null;
      status:
        'open' | 'in_progress' | 'blocked' | 'completed' | 'accepted' | 'rejected' | 'cancelled' | 'closed';
      title: string;
      description: string;
      publicText: string;
      errorCode: string | null;
      sequence: number;
      artifacts: components['schemas']['FileView'][];
      reviewedByUserId: string | null;
      reviewComment: string | null;
      createdAt: string;
      updatedAt: string;
      closedAt: string | null;
    };
    TemplateView: {
      name: string;
      title: string | null;
      description: string;
      tier: 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';
      avatar: components['schemas']['AvatarView'];
      voice: string | null;
      id: string;
      source: 'starter' | 'share';
      sharedByUserId: string | null;
    };
    TierCheckView: {
      tier: 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';
      model: string;
      protocol: 'openai-chat' | 'openai-responses' | 'anthropic';
      streaming: boolean | null;
      tools: boolean | null;
      usage: boolean | null;
      outputLimit: boolean | null;
      error: string | null;
    };
    ToolCallView: {
      name: string;
      input: {
        [key: string]: unknown;
      };
      labels: {
        [key: string]: string;
      };
      requesterId: string | null;
      account: 'shared' | 'personal';
      outsideText: (
        'webhook' | 'mcp' | 'guest' | 'tool_result' | 'attachment' | 'summary' | 'note' | 'forward' | 'bot'
      )[];
      connectServerId: string | null;
      heldResult: string | null;
    };
    ToolChoice: {
      serverId: string;
      name: string;
      approverIds?: string[] | null;
      policy: 'never_allow' | 'ask_every_time' | 'ask_if_untrusted' | 'always_allow';
      approver?: 'owner' | 'requester';
    };
    ToolServerView: {
      id: string;
      name: string;
      availableTo: 'admins' | 'members';
      oauth: 'shared' | 'personal' | null;
      tools: components['schemas']['ToolView'][];
      unusableTools: components['schemas']['UnusableToolView'][];
      isFromFile: boolean;
      url: string;
      hasHeaders: boolean;
      headerNames: string[];
      clientId: string | null;
      hasClientSecret: boolean;
      connection: components['schemas']['ConnectionView'] | null;
    };
    ToolView: {
      name: string;
      description: string;
      inputSchema: {
        [key: string]: unknown;
      };
      isReadOnly?: boolean;
      ceiling: 'never_allow' | 'ask_every_time' | 'ask_if_untrusted' | 'always_allow';
    };
    Translations: {
      ru: string;
    };
    TrialErrorView: {
      code: string;
      message: string;
    };
    TrialResultView: {
      caseId: string | null;
      name: string;
      passed: boolean;
      answer: string;
      costMicroCents: number;
      checks: components['schemas']['CheckView'][];
      calls: components['schemas']['TriedCallView'][];
      error: components['schemas']['TrialErrorView'] | null;
    };
    TrialSummary: {
      id: string;
      status: 'running' | 'completed';
      revisionId: string;
      draft: components['schemas']['DraftShape'] | null;
      startedByUserId: string;
      passedCases: number;
      failedCases: number;
      waitingCases: number;
      hiddenCases: number;
      costMicroCents: number;
      createdAt: string;
    };
    TrialView: {
      id: string;
      status: 'running' | 'completed';
      revisionId: string;
      draft: components['schemas']['DraftShape'] | null;
      startedByUserId: string;
      passedCases: number;
      failedCases: number;
      waitingCases: number;
      hiddenCases: number;
      costMicroCents: number;
      createdAt: string;
      results: components['schemas']['TrialResultView'][];
    };
    TriedCallView: {
      tool: string;
      arguments: string;
      answeredBy: 'recorded' | 'recorded_for_other_arguments' | 'unrecorded' | 'real' | 'refused';
    };
    UnreadThread: {
      id: string;
      unreadCount: number;
      firstUnreadMsgIndex: number;
    };
    UnusableToolView: {
      name: string;
      cause: string;
    };
    UsableToolServerView: {
      id: string;
      name: string;
      availableTo: 'admins' | 'members';
      oauth: 'shared' | 'personal' | null;
      tools: components['schemas']['ToolView'][];
    };
    UsageView: {
      meteredMicroCents: number;
      calls: number;
      month: string;
      maxSpendMicroCents: number | null;
      maxSpendPerOwnerMicroCents: number | null;
      isBlocked: boolean;
      days: components['schemas']['DayUsage'][];
      bots: components['schemas']['BotUsage'][];
      owners: components['schemas']['OwnerUsage'][];
      people: components['schemas']['PersonUsage'][];
    };
    UserView: {
      id: string;
      email: string;
      name: string;
      role: 'admin' | 'member';
      isActive: boolean;
      erasure: 'under_way' | 'done' | null;
      modelTier?: 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier' | null;
      maxSpendMicroCents?: number | null;
      createdAt: string;
    };
    VerdictView: {
      model: string;
      reason: string;
    };
    WeekFigures: {
      answers: number;
      failures: number;
      costMicroCents: number;
      medianMs: number | null;
      good: number;
      bad: number;
      week: string;
    };
    WithdrawnSend: {
      deletedMessageId: string | null;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
