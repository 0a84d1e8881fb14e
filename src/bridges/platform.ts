/** All that the core knows of Slack or Telegram. An adapter speaks one of them, and knows nothing of Botyard's chat. */
import type { Upgrade } from '../platform/outside/outside-client.js';

export const PLATFORM_NAMES = ['slack', 'telegram'] as const;

export type PlatformName = (typeof PLATFORM_NAMES)[number];

export interface Access {
  token: string;
  appToken: string | null;
  /** With no slash at its end. */
  apiUrl: string;
  /** Guarded and proxied. It repeats nothing, and throws `NoAnswer`. */
  fetch: typeof fetch;
  /** The same for a WebSocket: `OutsideClient.upgradeWithin`. */
  upgrade: Upgrade;
}

/** The account that the tokens belong to. */
export interface Identity {
  accountId: string;
  /** What people type to mention it, without the `@`. */
  handle: string;
  /** Empty where accounts belong to no workspace. */
  workspaceId: string;
  workspaceName: string;
}

export interface ChatAccount {
  id: string;
  name: string;
  /** A language tag, where the platform gives one. */
  language?: string;
}

export interface Chat {
  id: string;
  /** `dm` is one person and the bot. */
  kind: 'dm' | 'group';
  name: string;
}

export interface RemoteFile {
  /** Whatever `download` needs. It is stored, so it holds no token. */
  ref: string;
  name: string;
  mediaType: string | null;
  size: number | null;
}

export interface Words {
  /** Markdown, without a mention of the bot at either end. With no files, it is empty if nothing can be read. */
  text: string;
  /** It forwards or quotes what its sender did not write. Those lines begin with `>`. */
  isForward: boolean;
}

export interface Said extends Words {
  kind: 'message';
  chat: Chat;
  from: ChatAccount;
  files: RemoteFile[];
  /** A DM or a mention. Any other message is kept only if `repliesTo` is in one of the bot's threads. */
  isAddressed: boolean;
  /** The post that it answers, or the first of its thread. */
  repliesTo: string | null;
  /** The `ChatPlace.threadId` at which its answer belongs. */
  threadId: string | null;
}

export interface Press {
  kind: 'press';
  from: ChatAccount;
  /** That of the button. */
  value: string;
  /** Whatever `answerPress` needs. */
  ref: string;
}

type Happening =
  | Said
  | Press
  | ({ kind: 'edit' } & Words)
  | { kind: 'delete' }
  | { kind: 'reaction'; from: ChatAccount; emoji: '👍' | '👎'; isAdded: boolean }
  /** Someone left a group, or was put out of it. */
  | { kind: 'left'; accountId: string }
  /** Someone joined a group that may hide its earlier messages from them. */
  | { kind: 'joined' }
  /** A group has a new id, under which its posts have other ids too. */
  | { kind: 'moved'; from: string; to: string };

/** Something that a person did. What bots do, this one included, is no update. */
export type Update<What extends Happening = Happening> = What & {
  /** The same for every delivery of this update, and for every event that reports the same message. */
  key: string;
  chatId: string;
  /** The post that it is about, unique in its chat. Empty if it is about the chat itself. */
  postId: string;
};

export interface Inbox {
  /** Stores updates for good, in order. They are acknowledged only once this has resolved. */
  store(updates: Update[]): Promise<void>;
  /** The platform has been reached, and has accepted the tokens. */
  connected(): Promise<void>;
}

export interface ChatPlace {
  chatId: string;
  /** Whatever the adapter needs to post in a thread or a topic. The id of a post means a reply to it. */
  threadId: string | null;
}

export interface Button {
  label: string;
  /** At most 64 bytes. */
  value: string;
  style?: 'primary' | 'danger';
}

/** It is shown so that it pings nobody and unfurls no link, whatever it says. */
export interface Post {
  /** Never blank, and it `fits`. */
  markdown: string;
  buttons: Button[];
}

export interface FileToPost {
  name: string;
  mediaType: string;
  bytes: Buffer;
}

/** Each method tries once, and throws a `PlatformFailure` or the `NoAnswer` of `Access.fetch`. */
export interface Connection {
  /** Checks every token and scope. What is wrong with one is `revoked`, and names its field. */
  identify(): Promise<Identity>;
  /** Listens until the signal fires or the connection ends. The core then calls it again. */
  receive(self: Identity, inbox: Inbox, signal: AbortSignal): Promise<void>;
  /** Gives the post's id. `key` is for `findPost`. */
  post(place: ChatPlace, post: Post, key: string): Promise<string>;
  /** An edit that changes nothing succeeds. */
  edit(chatId: string, postId: string, post: Post): Promise<void>;
  delete(chatId: string, postId: string): Promise<void>;
  /** Gives the id of the file's post, if the platform tells it. */
  upload(place: ChatPlace, file: FileToPost): Promise<string | null>;
  /** The core stops reading at its own limit. */
  download(file: RemoteFile): Promise<AsyncIterable<Uint8Array>>;
  /** Tells the one who pressed, and nobody else. Empty text only ends their wait. */
  answerPress(press: Update<Press>, text: string): Promise<void>;
  /** Gives the id of the bot's DM with an account. */
  openDm(accountId: string): Promise<string>;
  isInChat(chatId: string, accountId: string): Promise<boolean>;
  /** Looks for a post whose answer was lost. Where a platform cannot, the post is made again. */
  findPost?(place: ChatPlace, key: string, since: Date): Promise<string | null>;
}

export interface Platform {
  defaultApiUrl: string;
  needsAppToken: boolean;
  /** The least time between two writes to one chat. */
  paceMs: Record<Chat['kind'], number>;
  mostUploadBytes: number;
  /** Whether one post can hold this text once it is translated. The core splits what does not fit. */
  fits(markdown: string): boolean;
  /** Where groups have topics: the `threadId` of the topic that a thread is in. */
  topicOf?(threadId: string): string | null;
  /** Does no I/O. The signal ends every call of the connection. */
  connect(access: Access, signal: AbortSignal): Connection;
}

export type PlatformFailureKind =
  /** Nothing was done. Wait `retryAfterMs`. */
  | 'rate_limited'
  /** A token is wrong, has ended or lacks a scope. Only an administrator can help. */
  | 'revoked'
  /** Nothing was done, and it never will be: the chat or the post is gone, or the bot is blocked. */
  | 'refused'
  /** Nothing was done, and a later try may work. */
  | 'unavailable'
  /** It may have been done. */
  | 'unknown';

/** Its message is a sentence for administrators. */
export class PlatformFailure extends Error {
  constructor(
    readonly kind: PlatformFailureKind,
    message: string,
    /** `movedTo` is the new id of a chat that is gone. */
    readonly details: { retryAfterMs?: number; field?: 'token' | 'appToken'; movedTo?: string } = {},
  ) {
    super(message);
  }
}

/** Gives nothing if the platform refuses for good, as it does for a post that someone has deleted. */
export async function unlessRefused<Result>(call: Promise<Result>): Promise<Result | undefined> {
  try {
    return await call;
  } catch (error) {
    if (error instanceof PlatformFailure && error.kind === 'refused' && !error.details.movedTo)
      return undefined;
    throw error;
  }
}
