/** The People API's objects, as /openapi.json describes them. */

export interface Page<Item> {
  data: Item[];
  nextCursor: string | null;
}

export interface User {
  id: string;
  email: string;
  name: string;
  role: 'admin' | 'member';
  isActive: boolean;
  createdAt: string;
}

export interface Me {
  user: User;
  organisation: { id: string; name: string };
}

export interface ApiKey {
  id: string;
  name: string;
  prefix: string;
  scope: 'read' | 'write' | 'admin';
  userId: string;
  expiresAt: string | null;
  createdAt: string;
}

export type Shape =
  'circle' | 'rounded-square' | 'square' | 'hexagon' | 'diamond' | 'shield' | 'star' | 'blob';
export type Colour =
  'red' | 'orange' | 'amber' | 'lime' | 'green' | 'teal' | 'blue' | 'indigo' | 'violet' | 'pink' | 'slate';
export type Tier = 'auto' | 'economy' | 'fast' | 'balanced' | 'smart' | 'reasoning' | 'frontier';

export interface Look {
  shape: Shape;
  colour: Colour;
}

export interface BotProfile {
  name: string;
  title: string | null;
  description: string;
  tier: Tier;
  avatar: Look;
  voice: string | null;
}

export interface Bot extends BotProfile {
  id: string;
  visibility: 'owner' | 'team';
  ownerUserId: string;
  notifyOnFinish: boolean;
  maxSpendMicroCents: number | null;
  createdAt: string;
}

export interface Template extends BotProfile {
  id: string;
  source: 'starter' | 'share';
  sharedByUserId: string | null;
}

export interface Integration {
  avatarUrl: string | null;
  eventTypes: string[];
  deliveryMode: 'poll' | 'webhook';
  webhookUrl: string | null;
  contextSize: number;
  tokenPrefix: string | null;
  isActive: boolean;
}

export interface AdminBot {
  id: string;
  name: string;
  avatar: Look;
  visibility: Bot['visibility'];
  ownerUserId: string;
  ownerName: string;
  isActive: boolean;
  spentMicroCents: number;
  maxSpendMicroCents: number | null;
  adminMaxSpendMicroCents: number | null;
}

export type LocalExecution = 'never_allow' | 'ask_every_time' | 'always_allow';

export interface BotSettings {
  network: { locked: true };
  capabilities: { localExecutionCeiling: LocalExecution };
  agentRuns: { statusLocale: 'ru' | 'en' };
}

export interface Machine {
  id: string;
  name: string;
  localExecution: LocalExecution;
  effectiveLocalExecution: LocalExecution;
}

export interface Participant {
  id: string | null;
  type: 'user' | 'bot' | 'system';
  name: string;
  avatar: Look | null;
}

export interface Member extends Participant {
  id: string;
}

export interface Conversation {
  id: string;
  type: 'channel' | 'dm';
  name: string | null;
  visibility: 'public' | 'private';
  peer: Participant | null;
  isMember: boolean;
  unreadCount: number;
  lastMsgIndex: number;
  lastReadMsgIndex: number;
  createdByUserId: string | null;
}

export interface StoredFile {
  id: string;
  fileType: 'image' | 'video' | 'audio' | 'document' | 'archive' | 'other';
  fileName: string;
  fileSize: number;
  width: number | null;
  height: number | null;
}

export interface SystemNote {
  type: string;
  userName: string | null;
  oldValue: string | null;
  newValue: string | null;
}

export interface Message {
  id: string;
  conversationId: string;
  msgIndex: number;
  text: string;
  author: Participant;
  displayName: string | null;
  displayAvatarUrl: string | null;
  parentMessageId: string | null;
  replyCount: number;
  mentions: string[];
  attachments: StoredFile[];
  reactions: { emoji: string; count: number; memberIds: string[] }[];
  metadataJson: string | null;
  system: SystemNote | null;
  card: { type: 'agent_run' | 'task' | 'approval'; id: string } | null;
  isDeleted: boolean;
  editedAt: string | null;
  createdAt: string;
  modifiedAt: string;
}

export interface Run {
  id: string;
  conversationId: string;
  status: string;
  statusText: string;
  isTerminal: boolean;
  errorCode: string | null;
  costMicroCents: number;
  startedAt: string;
  completedAt: string | null;
}

export interface Spend {
  month: string;
  spentMicroCents: number;
  maxSpendMicroCents: number | null;
  days: { date: string; spentMicroCents: number }[];
}

export interface Task {
  id: string;
  botName: string;
  conversationId: string;
  threadId: string;
  status: 'open' | 'in_progress' | 'blocked' | 'completed' | 'accepted' | 'rejected' | 'cancelled' | 'closed';
  title: string;
  description: string | null;
  publicText: string | null;
  errorCode: string | null;
  sequence: number;
  artifacts: StoredFile[];
  reviewedByUserId: string | null;
  reviewComment: string | null;
  createdAt: string;
  closedAt: string | null;
}

export interface Approval {
  id: string;
  botName: string;
  conversationId: string;
  machineName: string | null;
  title: string;
  description: string | null;
  approverIds: string[];
  status: 'pending' | 'approved' | 'denied' | 'expired';
  decidedByUserId: string | null;
  comment: string | null;
  expiresAt: string;
}

export interface Choice<Value extends string = string> {
  label: string;
  value: Value;
}

export interface ModalField {
  name: string;
  label: string;
  type: 'text' | 'textarea' | 'select' | 'checkbox';
  required: boolean;
  options: Choice[] | null;
}

export interface Modal {
  title: string;
  submitLabel: string | null;
  fields: ModalField[];
}

export interface Interaction {
  id: string;
  status: 'pending' | 'answered' | 'expired';
  ephemeralText: string | null;
  modal: Modal | null;
}

export interface Command {
  name: string;
  description: string;
  usage: string | null;
}

export interface OfferedCommand extends Command {
  botId: string;
  botName: string;
}

export interface Delivery {
  id: string;
  eventType: string;
  state: 'pending' | 'delivered' | 'failed' | 'cancelled';
  attempts: number;
  responseStatus: number | null;
  durationMs: number | null;
  error: string | null;
  nextAttemptAt: string | null;
  createdAt: string;
}

export interface AuditEntry {
  id: string;
  createdAt: string;
  actorUserId: string | null;
  action: string;
  targetType: string;
  targetId: string;
  changes: Record<string, { from: unknown; to: unknown }>;
}

export interface Notice {
  id: string;
  type: 'run_finished' | 'task_review' | 'approval_pending' | 'spend_cap_reached' | 'api_key_created';
  text: string;
  botId: string | null;
  conversationId: string | null;
  readAt: string | null;
  createdAt: string;
}

export type StreamEvent =
  | { event: 'message.new' | 'message.edited' | 'message.deleted'; message: Message }
  | { event: 'task.updated'; task: Task }
  | { event: 'approval.updated'; approval: Approval }
  | { event: 'interaction.answered'; interaction: Interaction }
  | { event: 'notification.new'; notification: Notice }
  | { event: 'conversation.updated'; conversation: { id: string } };
