import type { ReactionAddedEvent, ReactionRemovedEvent } from '@slack/web-api';
import { fromMrkdwn, link, plain } from '../../chat/incoming-webhooks/slack/mrkdwn.js';
import { distinct } from '../../platform/collections.js';
import { blockQuote } from '../markdown.js';
import { Identity, RemoteFile, Update, Words } from '../platform.js';
import { Names } from './names.js';

const MENTION = /<@([UW][A-Z0-9]+)(?:\|[^<>]*)?>/g;
const MOST_NAMES_LOOKED_UP = 10;
/** The other subtypes are Slack's own notices, and bots' posts. */
const SPOKEN = [undefined, 'file_share', 'thread_broadcast', 'me_message'];
const THUMBS = new Map<string, '👍' | '👎'>([
  ['+1', '👍'],
  ['thumbsup', '👍'],
  ['-1', '👎'],
  ['thumbsdown', '👎'],
]);

interface SharedFile {
  id: string;
  name?: string | null;
  mimetype?: string;
  size?: number;
  is_external?: boolean;
  url_private?: string;
}

/** What is read of `app_mention`, and of `message` in all its subtypes. */
interface Message {
  type: 'message' | 'app_mention';
  subtype?: string;
  channel: string;
  channel_type?: string;
  ts: string;
  thread_ts?: string;
  user?: string;
  bot_id?: string;
  text?: string;
  files?: SharedFile[];
  /** A forwarded message is one of these. The others are previews of links. */
  attachments?: { is_share?: boolean; author_name?: string; text?: string; files?: SharedFile[] }[];
  deleted_ts?: string;
  message?: Message;
  previous_message?: Message;
}

interface MemberLeft {
  type: 'member_left_channel';
  channel: string;
  user: string;
}

interface EventCallback {
  type: 'event_callback';
  event_id: string;
  team_id?: string;
  authorizations?: { team_id: string | null }[];
  event:
    | Message
    | MemberLeft
    | ReactionAddedEvent
    | ReactionRemovedEvent
    | { type: 'tokens_revoked' | 'app_uninstalled' };
}

interface BlockActions {
  type: 'block_actions';
  team?: { id: string } | null;
  enterprise?: object | null;
  user: { id: string };
  channel?: { id: string };
  container?: { channel_id?: string; message_ts?: string };
  message?: { ts: string; thread_ts?: string };
  trigger_id?: string;
  actions: { value?: string; action_ts?: string }[];
}

/** The payload of a Socket Mode envelope. */
export type Payload = EventCallback | BlockActions;

export function tellsOfEndedToken(payload: Payload | undefined): boolean {
  return payload?.type === 'event_callback' && /^(tokens_revoked|app_uninstalled)$/.test(payload.event?.type);
}

function remoteFile({ id, name, mimetype, size }: SharedFile): RemoteFile {
  return { ref: id, name: name || id, mediaType: mimetype || null, size: size ?? null };
}

/** Turns what Slack sends into the core's updates. */
export class UpdateReader {
  constructor(
    private readonly self: Identity,
    private readonly names: Names,
  ) {}

  async read(payload: Payload): Promise<Update | null> {
    if (!this.isOwnWorkspace(payload)) return null;
    if (payload.type === 'block_actions') return this.press(payload);
    const { event, event_id: key } = payload;
    switch (event.type) {
      case 'message':
      case 'app_mention':
        return event.message || event.deleted_ts ? this.change(event) : this.said(event);
      case 'reaction_added':
      case 'reaction_removed':
        return this.reaction(event, key);
      case 'member_left_channel':
        return { kind: 'left', key, chatId: event.channel, postId: '', accountId: event.user };
      default:
        return null;
    }
  }

  /** An app's sockets carry the events of every workspace that has installed it. */
  private isOwnWorkspace(payload: Payload): boolean {
    const { workspaceId } = this.self;
    // The workspaces of one Enterprise organisation share their accounts and channels.
    if (payload.type === 'block_actions')
      return Boolean(payload.enterprise) || (payload.team?.id ?? workspaceId) === workspaceId;
    const installations = payload.authorizations?.map(({ team_id }) => team_id) ?? [];
    return [payload.team_id ?? workspaceId, ...installations].includes(workspaceId);
  }

  private isByPerson(message: Message): message is Message & { user: string } {
    const { user, bot_id, subtype } = message;
    return (
      !bot_id && ![undefined, this.self.accountId, 'USLACKBOT'].includes(user) && SPOKEN.includes(subtype)
    );
  }

  private async said(message: Message): Promise<Update | null> {
    if (!this.isByPerson(message)) return null;
    const { channel, ts, thread_ts: root = ts } = message;
    const isDm = message.channel_type ? message.channel_type === 'im' : channel.startsWith('D');
    const isAddressed = isDm || mentionedIn(message).includes(this.self.accountId);
    const repliesTo = root === ts ? null : root;
    if (!isAddressed && !repliesTo) return null;

    const [from, channelName, words] = await Promise.all([
      this.names.account(message.user),
      isDm ? null : this.names.channel(channel),
      this.wordsOf(message),
    ]);
    return {
      kind: 'message',
      // A mention comes as two events with different ids.
      key: `message ${channel} ${ts}`,
      chatId: channel,
      postId: ts,
      chat: { id: channel, kind: isDm ? 'dm' : 'group', name: channelName ?? from.name },
      from,
      ...words,
      files: filesIn(message)
        .filter((file) => !file.is_external)
        .map(remoteFile),
      isAddressed,
      repliesTo,
      threadId: isDm ? repliesTo : root,
    };
  }

  private async change(event: Message): Promise<Update | null> {
    const { channel: chatId, message, previous_message: before } = event;
    // The first post of a thread is not removed when it is deleted, but becomes a tombstone.
    const deleted = event.deleted_ts ?? (message?.subtype === 'tombstone' ? message.ts : undefined);
    if (deleted) return { kind: 'delete', key: `delete ${chatId} ${deleted}`, chatId, postId: deleted };
    // Slack also reports a change when it adds a preview or counts a reply.
    if (event.subtype !== 'message_changed' || !message || message.text === before?.text) return null;
    if (!this.isByPerson(message)) return null;
    const key = `edit ${chatId} ${message.ts} ${event.ts}`;
    return { kind: 'edit', key, chatId, postId: message.ts, ...(await this.wordsOf(message)) };
  }

  private async reaction(
    { type, user, reaction, item, item_user }: ReactionAddedEvent | ReactionRemovedEvent,
    key: string,
  ): Promise<Update | null> {
    const emoji = THUMBS.get(reaction.replace(/::skin-tone-\d$/, ''));
    if (!emoji || item.type !== 'message' || (item_user && item_user !== this.self.accountId)) return null;
    const [from, isAdded] = [await this.names.account(user), type === 'reaction_added'];
    return { kind: 'reaction', key, chatId: item.channel, postId: item.ts, from, emoji, isAdded };
  }

  private async press(payload: BlockActions): Promise<Update | null> {
    const { user, channel, container, message, actions } = payload;
    const [chatId, postId] = [container?.channel_id ?? channel?.id, container?.message_ts ?? message?.ts];
    const { value, action_ts: when = payload.trigger_id } = actions[0] ?? {};
    if (!chatId || !postId || !value) return null;
    const [key, from] = [`press ${chatId} ${user.id} ${when}`, await this.names.account(user.id)];
    return { kind: 'press', key, chatId, postId, from, value, ref: message?.thread_ts ?? '' };
  }

  private async wordsOf(message: Message): Promise<Words> {
    const { accountId, handle } = this.self;
    const others = mentionedIn(message).filter((id) => id !== accountId);
    const accounts = await Promise.all(
      others.slice(0, MOST_NAMES_LOOKED_UP).map((id) => this.names.account(id)),
    );
    const names = new Map(accounts.map(({ id, name }) => [id, name])).set(accountId, handle);
    const text = (message.text ?? '')
      .trim()
      // At either end, a mention of the bot only addresses it. Elsewhere it is a part of the sentence.
      .replace(new RegExp(`^<@${accountId}(\\|[^<>]*)?>[,:]?|<@${accountId}(\\|[^<>]*)?>$`, 'g'), '')
      .replace(MENTION, (_, id: string) => `<@${id}|${(names.get(id) ?? id).replace(/[<>]/g, '')}>`);
    // Slack has only the address of a file that lives in another service.
    const elsewhere = filesIn(message)
      .filter((file) => file.is_external)
      .map(({ name, url_private }) => link(url_private ?? '', plain(name ?? '')));
    const forwarded = forwardedIn(message).map(({ author_name: name, text: words = '' }) =>
      blockQuote(`${name ? `${plain(name)}: ` : ''}${fromMrkdwn(words)}`),
    );
    const paragraphs = [[fromMrkdwn(text), ...elsewhere].join('\n'), ...forwarded];
    return { text: paragraphs.join('\n\n').trim(), isForward: forwarded.length > 0 };
  }
}

function forwardedIn({ attachments = [] }: Message): NonNullable<Message['attachments']> {
  return attachments.filter((attachment) => attachment.is_share);
}

function filesIn(message: Message): SharedFile[] {
  return [message, ...forwardedIn(message)].flatMap(({ files }) => files ?? []);
}

function mentionedIn({ text }: Message): string[] {
  return distinct([...(text ?? '').matchAll(MENTION)].map(([, id]) => id ?? null));
}
