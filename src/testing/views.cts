// The fields of the People API's objects that tests look at. The objects hold all that /openapi.json lists.

export interface Attachment {
  id: string;
  fileName: string;
  mimeType: string;
  fileSize: number;
}

export interface Message {
  id: string;
  text: string;
  author: { id: string | null; type: 'user' | 'bot' | 'system'; name: string };
  parentMessageId: string | null;
  attachments: Attachment[];
  reactions: { emoji: string; count: number }[];
  metadataJson: string | null;
  card: { type: 'agent_run' | 'task' | 'approval'; id: string } | null;
}

/** How the bot answered a click, a submitted modal or a command. */
export interface Answer {
  id: string;
  status: 'pending' | 'answered' | 'expired';
  outcome: 'update_message' | 'send_message' | 'ephemeral_text' | 'open_modal' | 'noop' | null;
  ephemeralText: string | null;
  modal: { title: string; fields: { name: string; label: string; type: string }[] } | null;
}

export interface Run {
  id: string;
  messageId: string;
  status: string;
  isTerminal: boolean;
  errorCode: string | null;
  costMicroCents: number;
}

export interface Task {
  id: string;
  status: string;
  title: string;
  publicText: string;
  sequence: number;
  artifacts: Attachment[];
}

export interface Approval {
  id: string;
  status: 'pending' | 'approved' | 'denied' | 'expired';
  title: string;
  description: string;
}
