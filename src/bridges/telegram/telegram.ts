import { setTimeout as sleep } from 'node:timers/promises';
import type { InlineKeyboardMarkup, ReplyParameters } from 'grammy/types';
import {
  Connection,
  FileToPost,
  Identity,
  Inbox,
  ChatPlace,
  Platform,
  PlatformFailure,
  Post,
  Press,
  RemoteFile,
  Update,
} from '../platform.js';
import { BotApi } from './bot-api.js';
import { asHtml, asWritten, MOST_CHARACTERS } from './html.js';
import { albumOf, IN_TOPIC, isPresent, UPDATE_TYPES, updatesIn } from './updates.js';

const POLL_SECONDS = 25;
/** Keeps a server that does not hold a poll open from being asked without a break. */
const LEAST_POLL_MS = 250;
const ALBUM_GAP_MS = 1000;
/** Translation mostly shortens a text, but indents and joiners add a little. */
const ROOM_TO_TRANSLATE = 96;

interface Content {
  text: string;
  parse_mode: 'HTML';
  link_preview_options: { is_disabled: true };
  reply_markup?: InlineKeyboardMarkup;
}

function contentOf({ markdown, buttons }: Post): Content {
  const row = buttons.map(({ label, value }) => ({ text: label, callback_data: value }));
  return {
    text: asHtml(markdown),
    parse_mode: 'HTML',
    link_preview_options: { is_disabled: true },
    ...(row.length > 0 && { reply_markup: { inline_keyboard: [row] } }),
  };
}

function isRefusal(error: unknown, words: RegExp): boolean {
  return error instanceof PlatformFailure && error.kind === 'refused' && words.test(error.message);
}

/** An answer whose formatting Telegram will not take, such as one with very many links, is sent without it. */
async function formatted<Result>(post: Post, send: (content: Content) => Promise<Result>): Promise<Result> {
  const content = contentOf(post);
  try {
    return await send(content);
  } catch (error) {
    if (!isRefusal(error, /entit(y|ies)|too.long/i)) throw error;
    return send({ ...content, text: asWritten(post.markdown) });
  }
}

/** A thread is a chain of replies. The topic is named too, or an answer to a deleted question would leave it. */
function addressOf({ chatId, threadId }: ChatPlace): {
  chat_id: number;
  message_thread_id?: number;
  reply_parameters?: ReplyParameters;
} {
  const [postId, topic] = (threadId ?? '').split(IN_TOPIC);
  return {
    chat_id: Number(chatId),
    ...(topic && { message_thread_id: Number(topic) }),
    ...(postId && { reply_parameters: { message_id: Number(postId), allow_sending_without_reply: true } }),
  };
}

class TelegramConnection implements Connection {
  constructor(private readonly api: BotApi) {}

  async identify(): Promise<Identity> {
    const me = await this.api.call('getMe');
    if (!me?.id || typeof me.username !== 'string')
      throw new PlatformFailure('unknown', "The answer was not one of Telegram's Bot API.");
    return { accountId: String(me.id), handle: me.username, workspaceId: '', workspaceName: '' };
  }

  /** Asking for the updates after one is what acknowledges it. */
  async receive(self: Identity, inbox: Inbox, signal: AbortSignal): Promise<void> {
    let offset: number | undefined;
    let lastSeen: number | undefined;
    for (let timeout = 0; !signal.aborted; timeout = POLL_SECONDS) {
      const began = performance.now();
      const updates = await this.api.call('getUpdates', { offset, timeout, allowed_updates: UPDATE_TYPES });
      if (timeout === 0) await inbox.connected();
      const last = updates.at(-1);
      // An album comes a file at a time, so one that is still growing is left with Telegram for a moment.
      const album = last?.update_id !== lastSeen && last?.message && albumOf(last.message);
      const held = album ? updates.find(({ message }) => message && albumOf(message) === album) : undefined;
      const ready = held ? updates.slice(0, updates.indexOf(held)) : updates;
      if (ready.length > 0) await inbox.store(updatesIn(ready, self));
      if (held) await sleep(ALBUM_GAP_MS);
      else if (!last) await sleep(Math.max(0, began + LEAST_POLL_MS - performance.now()));
      lastSeen = last?.update_id;
      // After a quiet week Telegram numbers afresh, perhaps below an offset that was kept.
      offset = held?.update_id ?? (last && last.update_id + 1);
    }
  }

  async post(place: ChatPlace, post: Post): Promise<string> {
    const sent = await formatted(post, (content) =>
      this.api.call('sendMessage', { ...addressOf(place), ...content }),
    );
    return String(sent.message_id);
  }

  async edit(chatId: string, postId: string, post: Post): Promise<void> {
    const message = {
      chat_id: Number(chatId),
      message_id: Number(postId),
      reply_markup: { inline_keyboard: [] },
    };
    try {
      await formatted(post, (content) => this.api.call('editMessageText', { ...message, ...content }));
    } catch (error) {
      if (!isRefusal(error, /message is not modified/)) throw error;
    }
  }

  async delete(chatId: string, postId: string): Promise<void> {
    await this.api.call('deleteMessage', { chat_id: Number(chatId), message_id: Number(postId) });
  }

  async upload(place: ChatPlace, { name, mediaType, bytes }: FileToPost): Promise<string> {
    const document = new File([bytes], name, { type: mediaType });
    return String((await this.api.call('sendDocument', { ...addressOf(place), document })).message_id);
  }

  async download({ ref }: RemoteFile): Promise<AsyncIterable<Uint8Array>> {
    const { file_path: path } = await this.api.call('getFile', { file_id: ref });
    if (!path) throw new PlatformFailure('refused', 'Telegram gave no way to download a file.');
    return this.api.openFile(path);
  }

  async answerPress({ ref }: Update<Press>, text: string): Promise<void> {
    await this.api.call('answerCallbackQuery', {
      callback_query_id: ref,
      ...(text && { text, show_alert: true }),
    });
  }

  /** A private chat has the id of its person. */
  openDm(accountId: string): Promise<string> {
    return Promise.resolve(accountId);
  }

  async isInChat(chatId: string, accountId: string): Promise<boolean> {
    const account = { chat_id: Number(chatId), user_id: Number(accountId) };
    return isPresent(await this.api.call('getChatMember', account));
  }
}

/** A bot cannot read a chat's history, so there is no `findPost`. */
export const telegram: Platform = {
  defaultApiUrl: 'https://api.telegram.org',
  needsAppToken: false,
  // Telegram allows a message a second in one chat, and 20 a minute in a group.
  paceMs: { dm: 1000, group: 3000 },
  mostUploadBytes: 50_000_000,
  fits: (markdown) => markdown.length <= MOST_CHARACTERS - ROOM_TO_TRANSLATE,
  topicOf: (threadId) => (threadId.includes(IN_TOPIC) ? threadId.slice(threadId.indexOf(IN_TOPIC)) : null),
  connect: (access, signal) => new TelegramConnection(new BotApi(access, signal)),
};
