# Made by `npm run types:generate` from the OpenAPI document. Do not edit.
from collections.abc import Mapping
from typing import Literal, NotRequired, Protocol, TypedDict, Unpack, overload

EventType = Literal["MESSAGE_CREATED", "MESSAGE_UPDATED", "MESSAGE_DELETED", "REACTION_ADDED", "REACTION_REMOVED", "MEMBER_JOINED", "MEMBER_LEFT", "INTERACTION", "SLASH_COMMAND", "TASK_REVIEWED", "AGENT_RUN_STOPPED", "APPROVAL_DECIDED", "ROUTINE_DUE"]


class DeleteBotEventsLeaseQuery(TypedDict):
    worker_id: str


class Ok(TypedDict):
    ok: bool


class MessageAnswer(TypedDict):
    ok: bool
    message_id: str
    attachment_status: NotRequired[Literal["attached"]]
    warnings: NotRequired[list[str]]


class BotFile(TypedDict):
    file_id: str
    conversation_id: str
    message_id: str
    file_type: Literal["image", "video", "audio", "document", "archive", "other"]
    file_name: str
    mime_type: str
    file_size: int
    status: Literal["uploading", "ready"]
    created_at_unix: int
    width: int
    height: int


class BotRun(TypedDict):
    id: str
    idempotency_key: str
    conversation_id: str
    trigger_message_id: str
    message_id: str
    widget_id: str
    status: Literal["accepted", "queued", "thinking", "gathering_context", "using_tool", "waiting_for_user", "writing", "finalizing", "completed", "failed", "cancelled", "expired"]
    status_text: str
    sequence: int
    is_terminal: bool
    public_text: str
    error_code: str
    bot_metadata_json: str
    attachments: list[BotFile]
    attachment_status: Literal["none", "attached"]
    started_at: str
    updated_at: str
    completed_at: str | None


class RunAnswer(TypedDict):
    ok: bool
    agent_run: BotRun
    cost_micro_cents: NotRequired[int]


class GetBotApprovalsQuery(TypedDict):
    wait: NotRequired[int]


class BotApproval(TypedDict):
    id: str
    conversation_id: str
    message_id: str
    agent_run_id: str
    machine_id: str
    title: str
    description: str
    approver_ids: list[str]
    status: Literal["pending", "approved", "denied", "expired"]
    decided_by: str
    comment: str
    expires_at: str
    created_at: str
    decided_at: str | None


class ApprovalAnswer(TypedDict):
    ok: bool
    approval: BotApproval


class BotConversation(TypedDict):
    id: str
    type: Literal["group", "dm"]
    scope: Literal["public", "private", "dm"]
    name: str
    user_id: str
    is_member: bool


class BotConversationsAnswer(TypedDict):
    ok: bool
    conversations: list[BotConversation]


class GetBotConversationsMembersQuery(TypedDict):
    limit: NotRequired[int]
    cursor: NotRequired[str]


class BotMember(TypedDict):
    id: str
    type: Literal["user", "bot"]
    name: str
    joined_at: str


class BotMembersAnswer(TypedDict):
    ok: bool
    members: list[BotMember]
    next_cursor: str


class GetBotEventsQuery(TypedDict):
    wait: NotRequired[int]
    cursor: NotRequired[str]
    limit: NotRequired[int]
    unfinished: NotRequired[bool]
    conversation_id: NotRequired[str]


class PolledEvent(TypedDict):
    event_id: str
    event_type: Literal["MESSAGE_CREATED", "MESSAGE_UPDATED", "MESSAGE_DELETED", "REACTION_ADDED", "REACTION_REMOVED", "MEMBER_JOINED", "MEMBER_LEFT", "INTERACTION", "SLASH_COMMAND", "TASK_REVIEWED", "AGENT_RUN_STOPPED", "APPROVAL_DECIDED", "ROUTINE_DUE"]
    created_at: str
    payload_json: str
    cursor: NotRequired[str]


class PollAnswer(TypedDict):
    ok: bool
    events: list[PolledEvent]
    next_cursor: str
    has_more: bool
    events_lost: NotRequired[bool]


class BotTask(TypedDict):
    widget_id: str
    conversation_id: str
    agent_run_id: str
    status: Literal["open", "in_progress", "blocked", "completed", "accepted", "rejected", "cancelled", "closed"]
    title: str
    description: str
    public_text: str
    error_code: str
    sequence: int
    artifacts: list[BotFile]
    created_at: str
    updated_at: str
    closed_at: str | None


class TaskAnswer(TypedDict):
    ok: bool
    execution_task: BotTask


class GetBotFilesDownloadUrlQuery(TypedDict):
    conversation_id: str


class BotDownloadAnswer(TypedDict):
    ok: bool
    file: BotFile
    file_id: str
    download_url: str
    expires_at: int


class BotSelf(TypedDict):
    id: str
    space_id: str
    display_name: str
    avatar_url: str
    is_active: bool
    event_types: list[Literal["MESSAGE_CREATED", "MESSAGE_UPDATED", "MESSAGE_DELETED", "REACTION_ADDED", "REACTION_REMOVED", "MEMBER_JOINED", "MEMBER_LEFT"]]
    channel_ids: list[str]
    event_delivery_mode: Literal["poll", "webhook", "hosted"]
    webhook_url: str


class BotMeAnswer(TypedDict):
    ok: bool
    bot: BotSelf


class BotSpend(TypedDict):
    month: str
    spent_micro_cents: int
    max_spend_micro_cents: int | None


class OwnerMachine(TypedDict):
    id: str
    name: str
    effective_local_execution: Literal["never_allow", "ask_every_time", "always_allow"]


class BotProfile(TypedDict):
    id: str
    name: str
    title: str
    description: str
    tier: Literal["auto", "economy", "fast", "balanced", "smart", "reasoning", "frontier"]
    voice: str
    owner_user_id: str
    spend: BotSpend
    machines: list[OwnerMachine]


class BotProfileAnswer(TypedDict):
    ok: bool
    profile: BotProfile


class GetChannelsMessagesQuery(TypedDict):
    limit: NotRequired[int]
    before_msg_index: NotRequired[int]
    after_msg_index: NotRequired[int]
    around_msg_index: NotRequired[int]
    thread_id: NotRequired[str]
    updated_since: NotRequired[str]


class HistorySystemData(TypedDict):
    user_id: str
    user_name: str
    target_id: str
    target_name: str
    old_value: str | None
    new_value: str | None


class HistoryMessage(TypedDict):
    id: str
    text: str
    author_id: str
    author_name: str
    author_type: Literal["user", "bot", "system"]
    author_subtype: str
    created_at: str
    modified_at: str
    msg_index: int
    parent_message_id: str | None
    is_deleted: bool
    is_system: bool
    system_type: Literal["user_joined", "user_left", "channel_renamed", "bot_loop_paused", "program_took_over", "hosting_resumed", "topic_started"] | None
    system_data: HistorySystemData | None
    reaction_count: int
    attachments: list[BotFile]
    bot_metadata_json: str | None
    mentions: list[str]
    via: NotRequired[Literal["webhook", "mcp", "guest", "forward"]]


class HistoryAnswer(TypedDict):
    messages: list[HistoryMessage]
    has_more: bool
    next_msg_index: int | None


class AttachmentInput(TypedDict):
    file_id: str


class UpdateRun(TypedDict):
    status: NotRequired[Literal["accepted", "queued", "thinking", "gathering_context", "using_tool", "waiting_for_user", "writing", "finalizing", "completed", "failed", "cancelled"]]
    sequence: NotRequired[int]
    public_text: NotRequired[str]
    error_code: NotRequired[str]
    attachments: NotRequired[list[AttachmentInput]]
    cost_micro_cents: NotRequired[int]


class ActOnTask(TypedDict):
    idempotency_key: NotRequired[str]
    action: Literal["update", "complete", "fail", "cancel"]
    sequence: int
    status: NotRequired[Literal["open", "in_progress", "blocked", "completed", "cancelled"]]
    title: NotRequired[str]
    description: NotRequired[str]
    public_text: NotRequired[str]
    error_code: NotRequired[str]


class BotContent(TypedDict):
    content: NotRequired[str]
    metadata_json: NotRequired[str]
    attachments: NotRequired[list[AttachmentInput]]


class CreateRun(TypedDict):
    idempotency_key: NotRequired[str]
    conversation_id: str
    trigger_message_id: NotRequired[str]
    widget_id: NotRequired[str]
    parent_message_id: NotRequired[str]
    thread_id: NotRequired[str]
    content: NotRequired[str]


class RunModelKey(TypedDict):
    ok: bool
    key: str


class AskApproval(TypedDict):
    conversation_id: str
    title: str
    description: NotRequired[str]
    agent_run_id: NotRequired[str]
    approver_ids: NotRequired[list[str]]
    machine_id: NotRequired[str]
    always_ask: NotRequired[bool]
    expires_in_seconds: NotRequired[int]


class OpenDm(TypedDict):
    user_id: str


class DmAnswer(TypedDict):
    ok: bool
    conversation_id: str


class CreateTask(TypedDict):
    idempotency_key: NotRequired[str]
    conversation_id: NotRequired[str]
    parent_message_id: NotRequired[str]
    thread_id: NotRequired[str]
    agent_run_id: NotRequired[str]
    title: str
    description: NotRequired[str]
    allowed_actions: NotRequired[list[Literal["update", "complete", "fail", "cancel"]]]


class RuntimeCapability(TypedDict):
    token: str
    token_prefix: str
    allowed_actions: list[Literal["update", "complete", "fail", "cancel"]]
    expires_at: str


class NewTaskAnswer(TypedDict):
    ok: bool
    execution_task: BotTask
    runtime_capability: RuntimeCapability


class InConversation(TypedDict):
    conversation_id: str


class BotFileAnswer(TypedDict):
    ok: bool
    file: BotFile


class StartBotUpload(TypedDict):
    conversation_id: str
    file_name: str
    file_size: int
    mime_type: NotRequired[str]


UploadHeaders = TypedDict("UploadHeaders", {"Content-Type": str})


class BotUpload(TypedDict):
    method: Literal["PUT"]
    headers: UploadHeaders
    file_id: str
    upload_url: str
    expires_at: int


class BotUploadAnswer(TypedDict):
    ok: bool
    file: BotFile
    upload: BotUpload


class AnswerContent(TypedDict):
    text: NotRequired[str]
    metadata_json: NotRequired[str]


class ModalOption(TypedDict):
    label: str
    value: str


class ModalField(TypedDict):
    name: str
    label: str
    type: NotRequired[Literal["text", "textarea", "select", "checkbox"]]
    required: NotRequired[bool]
    options: NotRequired[list[ModalOption]]


class OpenModal(TypedDict):
    title: str
    callback_id: NotRequired[str]
    submit_label: NotRequired[str]
    fields: NotRequired[list[ModalField]]


class Respond(TypedDict):
    update_message: NotRequired[AnswerContent]
    send_message: NotRequired[AnswerContent]
    ephemeral_text: NotRequired[str]
    open_modal: NotRequired[OpenModal]
    noop: NotRequired[bool]


class Responded(TypedDict):
    ok: bool
    outcome: Literal["update_message", "send_message", "ephemeral_text", "open_modal", "noop"]
    warnings: NotRequired[list[str]]


class SendBotMessage(TypedDict):
    content: NotRequired[str]
    metadata_json: NotRequired[str]
    attachments: NotRequired[list[AttachmentInput]]
    conversation_id: str
    parent_message_id: NotRequired[str]
    thread_id: NotRequired[str]
    display_name: NotRequired[str]
    display_avatar_url: NotRequired[str]


class PutStep(TypedDict):
    title: str
    status: Literal["running", "completed", "failed", "denied", "cancelled", "unknown"]
    input: NotRequired[str]
    output: NotRequired[str]


class BotStep(TypedDict):
    id: str
    title: str
    status: Literal["running", "completed", "failed", "denied", "cancelled", "unknown"]
    started_at: str
    ended_at: str | None


class StepAnswer(TypedDict):
    ok: bool
    step: BotStep


class FinishEvents(TypedDict):
    cursors: list[str]


class TakeLease(TypedDict):
    worker_id: str
    wait: NotRequired[int]


class LeaseAnswer(TypedDict):
    ok: bool
    is_holder: bool
    checked_at: str


class CallOptions(TypedDict, total=False):
    key: str
    headers: Mapping[str, str]
    patience: float


class Call(Protocol):
    """Calls a route with the values of its path. A POST without an idempotency `key` gets a random one."""

    @overload
    async def __call__(self, route: Literal["DELETE /bot/events/lease"], /, *, query: DeleteBotEventsLeaseQuery, **options: Unpack[CallOptions]) -> Ok: ...
    @overload
    async def __call__(self, route: Literal["DELETE /bot/messages/{message_id}"], message_id: str, /, **options: Unpack[CallOptions]) -> MessageAnswer: ...
    @overload
    async def __call__(self, route: Literal["DELETE /bot/messages/{message_id}/reactions/{emoji}"], message_id: str, emoji: str, /, **options: Unpack[CallOptions]) -> MessageAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /bot/agent_runs/{run_id}"], run_id: str, /, **options: Unpack[CallOptions]) -> RunAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /bot/approvals/{id}"], id: str, /, *, query: GetBotApprovalsQuery = ..., **options: Unpack[CallOptions]) -> ApprovalAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /bot/conversations"], /, **options: Unpack[CallOptions]) -> BotConversationsAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /bot/conversations/{id}/members"], id: str, /, *, query: GetBotConversationsMembersQuery = ..., **options: Unpack[CallOptions]) -> BotMembersAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /bot/events"], /, *, query: GetBotEventsQuery = ..., **options: Unpack[CallOptions]) -> PollAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /bot/execution_tasks/{widget_id}"], widget_id: str, /, **options: Unpack[CallOptions]) -> TaskAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /bot/files/{file_id}/download_url"], file_id: str, /, *, query: GetBotFilesDownloadUrlQuery, **options: Unpack[CallOptions]) -> BotDownloadAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /bot/me"], /, **options: Unpack[CallOptions]) -> BotMeAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /bot/profile"], /, **options: Unpack[CallOptions]) -> BotProfileAnswer: ...
    @overload
    async def __call__(self, route: Literal["GET /channels/{conversation_id}/messages"], conversation_id: str, /, *, query: GetChannelsMessagesQuery = ..., **options: Unpack[CallOptions]) -> HistoryAnswer: ...
    @overload
    async def __call__(self, route: Literal["PATCH /bot/agent_runs/{run_id}"], run_id: str, /, *, body: UpdateRun, **options: Unpack[CallOptions]) -> RunAnswer: ...
    @overload
    async def __call__(self, route: Literal["PATCH /bot/execution_tasks/{widget_id}"], widget_id: str, /, *, body: ActOnTask, **options: Unpack[CallOptions]) -> TaskAnswer: ...
    @overload
    async def __call__(self, route: Literal["PATCH /bot/messages/{message_id}"], message_id: str, /, *, body: BotContent, **options: Unpack[CallOptions]) -> MessageAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/agent_runs"], /, *, body: CreateRun, **options: Unpack[CallOptions]) -> RunAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/agent_runs/{run_id}/cancel"], run_id: str, /, **options: Unpack[CallOptions]) -> RunAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/agent_runs/{run_id}/model_key"], run_id: str, /, **options: Unpack[CallOptions]) -> RunModelKey: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/approvals"], /, *, body: AskApproval, **options: Unpack[CallOptions]) -> ApprovalAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/approvals/{id}/use"], id: str, /, **options: Unpack[CallOptions]) -> ApprovalAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/conversations/{id}/join"], id: str, /, **options: Unpack[CallOptions]) -> Ok: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/dm"], /, *, body: OpenDm, **options: Unpack[CallOptions]) -> DmAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/execution_tasks"], /, *, body: CreateTask, **options: Unpack[CallOptions]) -> NewTaskAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/execution_tasks/{widget_id}/cancel"], widget_id: str, /, **options: Unpack[CallOptions]) -> TaskAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/files/{file_id}/confirm"], file_id: str, /, *, body: InConversation, **options: Unpack[CallOptions]) -> BotFileAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/files/upload_sessions"], /, *, body: StartBotUpload, **options: Unpack[CallOptions]) -> BotUploadAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/interactions/{interaction_id}/respond"], interaction_id: str, /, *, body: Respond, **options: Unpack[CallOptions]) -> Responded: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/messages"], /, *, body: SendBotMessage, **options: Unpack[CallOptions]) -> MessageAnswer: ...
    @overload
    async def __call__(self, route: Literal["POST /bot/triggers/{trigger_id}/message"], trigger_id: str, /, *, body: BotContent, **options: Unpack[CallOptions]) -> MessageAnswer: ...
    @overload
    async def __call__(self, route: Literal["PUT /bot/agent_runs/{run_id}/steps/{step_id}"], run_id: str, step_id: str, /, *, body: PutStep, **options: Unpack[CallOptions]) -> StepAnswer: ...
    @overload
    async def __call__(self, route: Literal["PUT /bot/events/finished"], /, *, body: FinishEvents, **options: Unpack[CallOptions]) -> Ok: ...
    @overload
    async def __call__(self, route: Literal["PUT /bot/events/lease"], /, *, body: TakeLease, **options: Unpack[CallOptions]) -> LeaseAnswer: ...
    @overload
    async def __call__(self, route: Literal["PUT /bot/messages/{message_id}/reactions/{emoji}"], message_id: str, emoji: str, /, **options: Unpack[CallOptions]) -> MessageAnswer: ...
