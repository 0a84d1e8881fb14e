import { KnownBlock, WebClient } from '@slack/web-api';
import { cutTo } from '../../platform/text.js';
import {
  Access,
  Connection,
  FileToPost,
  Identity,
  Inbox,
  ChatPlace,
  Platform,
  Post,
  Press,
  RemoteFile,
  Update,
} from '../platform.js';
import { SlackFiles } from './files.js';
import { identify } from './identify.js';
import { Names } from './names.js';
import { listen } from './socket.js';
import { toMrkdwn } from './to-mrkdwn.js';
import { Payload, tellsOfEndedToken, UpdateReader } from './updates.js';
import { answerOf, clientOptions } from './web-api.js';

const MOST_SECTION_CHARACTERS = 3000;
/** `chat.update` refuses a `text` past 4,000, and people report that it counts bytes. */
const MOST_TEXT_BYTES = 3900;
const MOST_LABEL_CHARACTERS = 75;
const POST_EVENT = 'botyard_post';
/** How far this machine's clock may be ahead of Slack's. */
const CLOCK_SKEW_SECONDS = 300;
const MOST_PAGES = 50;
/** An upload's post is not known, so its file stands for it. */
const FILE_POST = 'file:';

/** Each of the three settings stops Slack from making a ping of a plain `@channel`. */
function contentOf({ markdown, buttons }: Post): {
  text: string;
  blocks: KnownBlock[];
  parse: 'none';
  link_names: false;
} {
  const text = toMrkdwn(markdown);
  const blocks: KnownBlock[] = [
    { type: 'section', expand: true, text: { type: 'mrkdwn', text, verbatim: true } },
  ];
  const elements = buttons.map(({ label, value, style }, index) => ({
    type: 'button' as const,
    action_id: `button_${index}`,
    text: { type: 'plain_text' as const, text: cutTo(label, MOST_LABEL_CHARACTERS) },
    value,
    style,
  }));
  if (elements.length > 0) blocks.push({ type: 'actions', elements });
  return { text, blocks, parse: 'none', link_names: false };
}

/** The first thing that `find` gives on the pages of a list. */
async function firstOn<Page extends { response_metadata?: { next_cursor?: string } }>(
  read: (cursor?: string) => Promise<Page>,
  find: (page: Page) => string | undefined,
): Promise<string | null> {
  let cursor: string | undefined;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page = await answerOf(read(cursor));
    const found = find(page);
    cursor = page.response_metadata?.next_cursor;
    if (found || !cursor) return found ?? null;
  }
  return null;
}

class SlackConnection implements Connection {
  private readonly client: WebClient;
  private readonly files: SlackFiles;

  constructor(
    private readonly access: Access,
    signal: AbortSignal,
  ) {
    this.client = new WebClient(access.token, clientOptions(access, signal));
    this.files = new SlackFiles(this.client, access, signal);
  }

  identify(): Promise<Identity> {
    return identify(this.client, this.access);
  }

  async receive(self: Identity, inbox: Inbox, signal: AbortSignal): Promise<void> {
    const checkToken = (): Promise<unknown> => answerOf(this.client.auth.test());
    // The socket opens by the app-level token alone, and would hide that the bot's has ended.
    await checkToken();
    const reader = new UpdateReader(self, new Names(this.client));
    const take = async (payload: Payload): Promise<void> => {
      // What has an unknown shape would have it again when Slack repeats it.
      const update = await reader.read(payload).catch(() => null);
      if (update) await inbox.store([update]);
      else if (tellsOfEndedToken(payload)) await checkToken();
    };
    await listen(this.access, { connected: () => inbox.connected(), take }, signal);
  }

  /** Slack looks for links to unfurl only here, and not when a post is edited. */
  async post({ chatId, threadId }: ChatPlace, post: Post, key: string): Promise<string> {
    const { ts } = await answerOf(
      this.client.chat.postMessage({
        channel: chatId,
        thread_ts: threadId ?? undefined,
        ...contentOf(post),
        unfurl_links: false,
        unfurl_media: false,
        metadata: { event_type: POST_EVENT, event_payload: { key } },
      }),
    );
    return String(ts);
  }

  async edit(chatId: string, postId: string, post: Post): Promise<void> {
    await answerOf(this.client.chat.update({ channel: chatId, ts: postId, ...contentOf(post) }));
  }

  async delete(chatId: string, postId: string): Promise<void> {
    await answerOf<unknown>(
      postId.startsWith(FILE_POST)
        ? this.client.files.delete({ file: postId.slice(FILE_POST.length) })
        : this.client.chat.delete({ channel: chatId, ts: postId }),
    );
  }

  async upload(place: ChatPlace, file: FileToPost): Promise<string> {
    return FILE_POST + (await this.files.upload(place, file));
  }

  download(file: RemoteFile): Promise<AsyncIterable<Uint8Array>> {
    return this.files.download(file);
  }

  async answerPress({ chatId, from, ref }: Update<Press>, text: string): Promise<void> {
    if (!text) return;
    const place = { channel: chatId, user: from.id, thread_ts: ref || undefined };
    await answerOf(
      this.client.chat.postEphemeral({ ...place, ...contentOf({ markdown: text, buttons: [] }) }),
    );
  }

  async openDm(accountId: string): Promise<string> {
    return String((await answerOf(this.client.conversations.open({ users: accountId }))).channel?.id);
  }

  async isInChat(chatId: string, accountId: string): Promise<boolean> {
    // Listing the members of a DM would take one more scope.
    if (chatId.startsWith('D')) return (await this.openDm(accountId)) === chatId;
    const member = await firstOn(
      (cursor) => this.client.conversations.members({ channel: chatId, limit: 1000, cursor }),
      ({ members }) => members?.find((id) => id === accountId),
    );
    return member !== null;
  }

  findPost({ chatId, threadId }: ChatPlace, key: string, since: Date): Promise<string | null> {
    const oldest = String(Math.floor(since.getTime() / 1000) - CLOCK_SKEW_SECONDS);
    const query = { channel: chatId, oldest, include_all_metadata: true, limit: 200 };
    const { conversations } = this.client;
    return firstOn<{
      messages?: { ts?: string; metadata?: { event_payload?: object } }[];
      response_metadata?: { next_cursor?: string };
    }>(
      (cursor) =>
        threadId
          ? conversations.replies({ ...query, ts: threadId, cursor })
          : conversations.history({ ...query, cursor }),
      ({ messages }) =>
        messages?.find(({ metadata }) => (metadata?.event_payload as { key?: string })?.key === key)?.ts,
    );
  }
}

export const slack: Platform = {
  defaultApiUrl: 'https://slack.com/api',
  needsAppToken: true,
  // A channel takes one post a second, and an app may edit 50 times a minute.
  paceMs: { dm: 1200, group: 1200 },
  mostUploadBytes: 1_000_000_000,
  fits: (markdown) => {
    // Parsing is not worth its time for a text that is far too long.
    if (markdown.length > 2 * MOST_SECTION_CHARACTERS) return false;
    const text = toMrkdwn(markdown);
    return text.length <= MOST_SECTION_CHARACTERS && Buffer.byteLength(text) <= MOST_TEXT_BYTES;
  },
  connect: (access, signal) => new SlackConnection(access, signal),
};
