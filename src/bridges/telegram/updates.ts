import type {
  Chat,
  ChatMember,
  Message,
  MessageEntity,
  MessageReactionUpdated,
  Update as TelegramUpdate,
  User,
} from 'grammy/types';
import { groupBy } from '../../platform/collections.js';
import { blockQuote, hyperlink } from '../markdown.js';
import { ChatAccount, Identity, RemoteFile, Update, Words } from '../platform.js';

export const UPDATE_TYPES = [
  'message',
  'edited_message',
  'callback_query',
  'message_reaction',
  'chat_member',
] as const;

/** A `threadId` is the message to reply to, then this and the forum topic. Either may be missing. */
export const IN_TOPIC = '/';

/** Telegram also calls it an edit when an old message changes in other ways, which must not set the bot off. */
const LATEST_ASKING_EDIT_SECONDS = 3600;
const UNREADABLE = ['sticker', 'location', 'contact', 'poll', 'dice', 'story', 'checklist', 'rich_message'];

export function albumOf({ chat, media_group_id: id }: Message): string | undefined {
  return id && `${chat.id} ${id}`;
}

export function isPresent(member: ChatMember): boolean {
  return member.status === 'restricted' ? member.is_member : !['left', 'kicked'].includes(member.status);
}

function accountOf({ id, first_name: first, last_name: last, language_code: language }: User): ChatAccount {
  return { id: String(id), name: [first, last].filter(Boolean).join(' '), language };
}

/** Of a message's formatting, only code and links carry meaning. */
function marked(entity: MessageEntity, words: string): string | undefined {
  const longestRun = Math.max(0, ...(words.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(Math.max(longestRun + 1, entity.type === 'pre' ? 3 : 1));
  if (entity.type === 'pre') return `\n${fence}${entity.language ?? ''}\n${words}\n${fence}\n`;
  if (entity.type === 'code') return longestRun > 0 ? `${fence} ${words} ${fence}` : fence + words + fence;
  return entity.type === 'text_link' ? hyperlink(words, entity.url) : undefined;
}

/** Somebody else wrote all of it: it is forwarded, or an inline bot made it. */
function isPassedOn({
  forward_origin: origin,
  via_bot: bot,
}: Pick<Message, 'forward_origin' | 'via_bot'>): boolean {
  return Boolean(origin ?? bot);
}

/** A message as Markdown, and whether it mentions the bot outside code. Entities count UTF-16 units, as strings do. */
function wordsOf(message: Message, self: Identity): Words & { namesBot: boolean } {
  const written = message.text ?? message.caption ?? '';
  const entities = message.entities ?? message.caption_entities ?? [];
  let [markdown, prose, done] = ['', '', 0];
  for (const entity of entities) {
    const { offset, length } = entity;
    const words = marked(entity, written.slice(offset, offset + length));
    if (!words || offset < done) continue;
    markdown += written.slice(done, offset) + words;
    prose += `${written.slice(done, offset)} `;
    done = offset + length;
  }
  const name = `@${self.handle.replace(/\W/g, '')}\\b`;
  const namesBot =
    new RegExp(`((?<!\\S)/\\w+|(?<![\\w/]))${name}`, 'i').test(prose + written.slice(done)) ||
    entities.some((entity) => entity.type === 'text_mention' && String(entity.user.id) === self.accountId);
  // At either end, a mention of the bot only addresses it. Elsewhere it is a part of the sentence.
  const own = (markdown + written.slice(done))
    .replace(new RegExp(`^(/\\w+)${name}|^${name}[,:]?|\\s${name}$`, 'gi'), '$1')
    .trim();
  const text = isPassedOn(message) ? blockQuote(own) : `${blockQuote(message.quote?.text ?? '')}\n\n${own}`;
  const { quote, from, reply_to_message: above } = message;
  const quotesSelf = above?.from?.id === from?.id && above && !isPassedOn(above);
  return { text: text.trim(), isForward: isPassedOn(message) || Boolean(quote && !quotesSelf), namesBot };
}

function filesOf({ photo, document, video, audio, voice, video_note: note }: Message): RemoteFile[] {
  const largest = photo?.at(-1);
  const file: { file_id: string; file_size?: number; file_name?: string; mime_type?: string } | undefined =
    (largest && { ...largest, file_name: 'photo.jpg', mime_type: 'image/jpeg' }) ??
    (voice && { ...voice, file_name: 'voice.ogg' }) ??
    (note && { ...note, file_name: 'video.mp4' }) ??
    document ??
    video ??
    audio;
  if (!file) return [];
  return [
    {
      ref: file.file_id,
      name: file.file_name ?? '',
      mediaType: file.mime_type ?? null,
      size: file.file_size ?? null,
    },
  ];
}

/** One message, or those of an album, which people send and read as one. */
function saidIn(messages: Message[], self: Identity): Update[] {
  const message = messages.find(({ caption }) => caption) ?? messages[0]!;
  const { chat, from, reply_to_message: above } = message;
  // What is sent in the name of a group or a channel has no one person behind it.
  if (!from || from.is_bot || message.sender_chat) return [];
  const [chatId, postId, isDm] = [String(chat.id), String(message.message_id), chat.type === 'private'];
  // In a forum, what replies to nothing is shown as a reply to the start of its topic.
  const replied = above?.forum_topic_created ? undefined : above;
  const words = messages.map((one) => wordsOf(one, self));
  const text = words.flatMap((one) => one.text || []).join('\n\n');
  const files = messages.flatMap(filesOf);
  const namesBot = words.some((one) => one.namesBot);
  const isAddressed = isDm || namesBot || String(replied?.from?.id) === self.accountId;
  const isUnreadable = isDm && UNREADABLE.some((kind) => kind in message);
  if (!isAddressed || !(text || files.length > 0 || namesBot || isUnreadable)) return [];
  const topic = message.is_topic_message ? `${IN_TOPIC}${message.message_thread_id}` : '';
  return [
    {
      kind: 'message',
      key: `message ${chatId} ${postId}`,
      chatId,
      postId,
      chat: { id: chatId, kind: isDm ? 'dm' : 'group', name: chat.title ?? '' },
      from: accountOf(from),
      text,
      isForward: words.some((one) => one.isForward),
      files,
      isAddressed,
      // A reply in a private chat is only a quotation.
      repliesTo: !isDm && replied ? String(replied.message_id) : null,
      threadId: isDm ? topic || null : postId + topic,
    },
  ];
}

/** A public group shows its history to anyone. Whether another does, Telegram tells only its administrators. */
function joinedTo(chat: Chat, key: string): Update[] {
  return chat.username ? [] : [{ kind: 'joined', key, chatId: String(chat.id), postId: '' }];
}

/** What Telegram itself says about a group. */
function noticeIn(message: Message, key: string): Update[] | undefined {
  const { chat, left_chat_member: leaver, migrate_from_chat_id: from, migrate_to_chat_id: to } = message;
  const about = { key, chatId: String(chat.id), postId: '' };
  if (leaver) return [{ ...about, kind: 'left', accountId: String(leaver.id) }];
  if (from ?? to)
    return [{ ...about, kind: 'moved', from: String(from ?? chat.id), to: String(to ?? chat.id) }];
  return message.new_chat_members && joinedTo(chat, key);
}

/** People who forgot to mention the bot add it by an edit. A message that was taken already is known by its key. */
function editOf(edited: Message, key: string, self: Identity): Update[] {
  const { chat, date, edit_date: editDate = date, message_id: postId } = edited;
  const { namesBot, ...words } = wordsOf(edited, self);
  const mayAsk = namesBot && !albumOf(edited) && editDate - date < LATEST_ASKING_EDIT_SECONDS;
  const edit: Update = { kind: 'edit', key, chatId: String(chat.id), postId: String(postId), ...words };
  return [edit, ...(mayAsk ? saidIn([edited], self) : [])];
}

function reactionUpdates(key: string, reaction: MessageReactionUpdated): Update[] {
  const { user, chat, message_id: postId, old_reaction: before, new_reaction: after } = reaction;
  return (['👍', '👎'] as const).flatMap((emoji): Update[] => {
    const [was, is] = [before, after].map((all) =>
      all.some((one) => one.type === 'emoji' && one.emoji === emoji),
    );
    if (!user || was === is) return [];
    const about = { key: `${key} ${emoji}`, chatId: String(chat.id), postId: String(postId) };
    return [{ ...about, kind: 'reaction', from: accountOf(user), emoji, isAdded: is === true }];
  });
}

function otherUpdates(update: TelegramUpdate, key: string, self: Identity): Update[] {
  const { edited_message: edited, callback_query: query, chat_member: member } = update;
  if (update.message_reaction) return reactionUpdates(key, update.message_reaction);
  if (edited) return editOf(edited, key, self);
  if (query?.data) {
    const about = {
      key,
      chatId: String(query.message?.chat.id ?? query.from.id),
      postId: String(query.message?.message_id ?? ''),
    };
    return [{ ...about, kind: 'press', from: accountOf(query.from), value: query.data, ref: query.id }];
  }
  if (!member) return [];
  const { chat, old_chat_member: before, new_chat_member: after } = member;
  if (isPresent(after)) return isPresent(before) ? [] : joinedTo(chat, key);
  return [{ kind: 'left', key, chatId: String(chat.id), postId: '', accountId: String(after.user.id) }];
}

/** Telegram tells a bot of no deletion. */
export function updatesIn(batch: TelegramUpdate[], self: Identity): Update[] {
  const albums = groupBy(
    batch.flatMap(({ message }) => message ?? []),
    (message) => albumOf(message) ?? '',
  );
  return batch.flatMap((update) => {
    const { message } = update;
    const key = String(update.update_id);
    if (!message) return otherUpdates(update, key, self);
    const album = albumOf(message);
    const whole = album ? albums.get(album)! : [message];
    return whole[0] === message ? (noticeIn(message, key) ?? saidIn(whole, self)) : [];
  });
}
