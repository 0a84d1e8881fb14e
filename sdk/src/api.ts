import { createHash, randomUUID } from 'node:crypto';
import { type ActionOutcome, awaitDecision, useApproval } from './approvals.js';
import { Connection } from './connection.js';
import { hasStatus } from './errors.js';
import { exchange, patiently } from './http.js';
import { splitMarkdown } from './split-markdown.js';
import type {
  Approval,
  Block,
  BotFile,
  BotSelf,
  HistoryMessage,
  HistoryQuery,
  Member,
  NewApproval,
  NewTask,
  Profile,
  Task,
  TaskChange,
} from './wire/objects.js';

/**
 * Idempotency keys that depend only on an event and on what is written. A handler that runs again, after
 * a failure or a crash, makes the same keys, and so writes nothing a second time.
 */
export class Keys {
  private readonly uses = new Map<string, number>();

  constructor(private readonly eventKey: string = randomUUID()) {}

  next(...write: unknown[]): string {
    const digest = createHash('sha256')
      .update(JSON.stringify([this.eventKey, write]))
      .digest('base64url');
    const use = (this.uses.get(digest) ?? 0) + 1;
    this.uses.set(digest, use);
    return `${digest}:${use}`;
  }
}

const TRANSFER_TIMEOUT_MS = 600_000;

export type Wording = string | { text?: string; blocks?: Block[] };
export type Content = string | { text?: string; blocks?: Block[]; files?: BotFile[] };

export interface NewFile {
  name: string;
  /** A Blob from `fs.openAsBlob` is streamed from the disk. */
  data: string | Uint8Array | Blob;
  /** Default: the Blob's type; else the server tells from the bytes. */
  type?: string;
}

export interface SendOptions {
  threadId?: string;
  /** Makes the message the answer to this slash command. */
  triggerId?: string;
}

export function partsOf(content: Content): { text: string; metadata_json?: string; files: BotFile[] } {
  const { text = '', blocks, files = [] } = typeof content === 'string' ? { text: content } : content;
  return { text, metadata_json: blocks && JSON.stringify({ version: 1, blocks }), files };
}

export function blobOf(data: NewFile['data']): Blob {
  return data instanceof Blob ? data : new Blob([data]);
}

/** The Bot API, with what takes several requests as one call. `call` reaches every route. */
export class Api {
  readonly call: Connection['call'];
  /** The server's address. */
  readonly url: string;

  constructor(
    private readonly connection: Connection,
    private readonly keys?: Keys,
  ) {
    this.call = connection.call.bind(connection);
    this.url = connection.url;
  }

  /** The idempotency key for a write. In a handler, it is the same each time that the event is handled. */
  keyFor(...write: unknown[]): string {
    return this.keys?.next(...write) ?? randomUUID();
  }

  async me(): Promise<BotSelf> {
    return (await this.call('GET /bot/me', {})).bot;
  }

  async profile(): Promise<Profile> {
    return (await this.call('GET /bot/profile', {})).profile;
  }

  async join(channelId: string): Promise<void> {
    await this.call('POST /bot/conversations/{id}/join', { path: [channelId] });
  }

  /** In the order in which they joined. */
  async members(conversationId: string): Promise<Member[]> {
    const members: Member[] = [];
    let cursor: string | undefined;
    do {
      const input = { path: [conversationId], query: { cursor, limit: 100 } };
      const page = await this.call('GET /bot/conversations/{id}/members', input);
      members.push(...page.members);
      cursor = page.next_cursor;
    } while (cursor);
    return members;
  }

  /** Gives the id of the DM with this person. */
  async openDm(userId: string): Promise<string> {
    return (await this.call('POST /bot/dm', { body: { user_id: userId } })).conversation_id;
  }

  /**
   * Long text becomes several messages. The last carries the blocks and files, and its id is returned.
   * With nothing to say, it sends nothing and returns "".
   */
  async send(
    conversationId: string,
    content: Content,
    { threadId, triggerId }: SendOptions = {},
  ): Promise<string> {
    const { text, metadata_json, files } = partsOf(content);
    const texts = [...splitMarkdown(text)].filter((part) => part.trim());
    if (texts.length === 0 && (files.length > 0 || (typeof content !== 'string' && content.blocks?.length)))
      texts.push('');
    let messageId = '';
    for (const [index, part] of texts.entries()) {
      const extras = { metadata_json, attachments: files.map(({ file_id }) => ({ file_id })) };
      const body = {
        conversation_id: conversationId,
        thread_id: threadId,
        content: part,
        ...(index === texts.length - 1 && extras),
      };
      // A command's answer takes no files, so a message with files goes the ordinary way.
      const isAnswer = triggerId && index === 0 && !body.attachments?.length;
      const headers = isAnswer ? { 'X-PartyFlow-Trigger-Id': triggerId } : undefined;
      const key = this.keyFor('message', body);
      messageId = (await this.call('POST /bot/messages', { body, headers, key })).message_id;
    }
    return messageId;
  }

  async edit(messageId: string, content: Wording): Promise<void> {
    const { text, metadata_json } = partsOf(content);
    await this.call('PATCH /bot/messages/{message_id}', {
      path: [messageId],
      body: { content: text, metadata_json },
    });
  }

  async react(messageId: string, emoji: string): Promise<void> {
    await this.call('PUT /bot/messages/{message_id}/reactions/{emoji}', { path: [messageId, emoji] });
  }

  /** Oldest first. */
  async history(conversationId: string, query: HistoryQuery = {}): Promise<HistoryMessage[]> {
    const page = await this.call('GET /channels/{conversation_id}/messages', {
      path: [conversationId],
      query,
    });
    return page.messages.reverse();
  }

  /** Gives a file that is ready to attach. */
  async upload(conversationId: string, { name, data, type }: NewFile): Promise<BotFile> {
    const blob = blobOf(data);
    const place = { conversation_id: conversationId };
    const mime_type = type || blob.type || 'application/octet-stream';
    const body = { ...place, file_name: name, file_size: blob.size, mime_type };
    const key = this.keyFor('file', body, await digestOf(blob));
    const { upload, file } = await this.call('POST /bot/files/upload_sessions', { body, key });
    try {
      await this.transfer(upload.upload_url, { method: upload.method, headers: upload.headers, body: blob });
    } catch (error) {
      // 409: an earlier attempt has confirmed these bytes.
      if (!hasStatus(error, 409)) throw error;
    }
    return (await this.call('POST /bot/files/{file_id}/confirm', { path: [file.file_id], body: place })).file;
  }

  async download({ file_id, conversation_id }: BotFile): Promise<Blob> {
    const input = { path: [file_id], query: { conversation_id } };
    return this.transfer((await this.call('GET /bot/files/{file_id}/download_url', input)).download_url, {});
  }

  async createTask(conversationId: string, task: NewTask & { thread_id?: string }): Promise<Task> {
    const body = { ...task, conversation_id: conversationId };
    return (await this.call('POST /bot/execution_tasks', { body, key: this.keyFor('task', body) }))
      .execution_task;
  }

  async task(widgetId: string): Promise<Task> {
    return (await this.call('GET /bot/execution_tasks/{widget_id}', { path: [widgetId] })).execution_task;
  }

  /** Refused with 409 if the task has changed since `task` was read. */
  async updateTask({ widget_id, sequence }: Task, change: TaskChange): Promise<Task> {
    const body = {
      ...change,
      sequence,
      idempotency_key: this.keyFor('task change', widget_id, sequence, change),
    };
    return (await this.call('PATCH /bot/execution_tasks/{widget_id}', { path: [widget_id], body }))
      .execution_task;
  }

  /** Resolves once a person has decided or the request has expired. Meanwhile the conversation goes on. */
  async askApproval(
    conversationId: string,
    { key, ...request }: NewApproval & { agent_run_id?: string },
    signal?: AbortSignal,
  ): Promise<Approval> {
    const body = { ...request, conversation_id: conversationId };
    const { approval } = await this.call('POST /bot/approvals', {
      body,
      key: key ?? this.keyFor('approval', body),
      signal,
    });
    return approval.status === 'pending' ? awaitDecision(this.connection, approval.id, signal) : approval;
  }

  /** Runs `action` if the approval was given, and at most once, however often the handler runs. */
  useApproval<Result>(
    approval: Approval,
    action: () => Result | Promise<Result>,
  ): Promise<ActionOutcome<Result>> {
    return useApproval(this.connection, approval, action);
  }

  private transfer(url: string, init: RequestInit): Promise<Blob> {
    const attempt = (): Promise<Blob> =>
      exchange({ url, init, timeoutMs: TRANSFER_TIMEOUT_MS }, (response) => response.blob());
    return patiently(attempt, this.connection.patienceMs);
  }
}

async function digestOf(blob: Blob): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of blob.stream()) hash.update(chunk as Uint8Array);
  return hash.digest('base64url');
}
