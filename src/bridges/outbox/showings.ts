import { Injectable } from '@nestjs/common';
import { FindOptionsWhere, IsNull, Not } from 'typeorm';
import { Approval } from '../../agents/approvals/approval.entity.js';
import { passagesGivenTo } from '../../agents/hosting/sources.js';
import { AgentRun } from '../../agents/runs/agent-run.entity.js';
import { RUN_STATUS_TEXTS } from '../../agents/runs/run-status-texts.js';
import { loadFiles } from '../../chat/files/attachments.js';
import { StoredFile } from '../../chat/files/stored-file.entity.js';
import { Message } from '../../chat/messages/message.entity.js';
import { loadMentionNames } from '../../chat/messages/writing/mentions.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { readRow } from '../../platform/database/row-statements.js';
import { UNTRANSLATED } from '../../platform/translation/phrasebook.js';
import { OpenBridge } from '../connections.js';
import { hyperlink, literal } from '../markdown.js';
import { Mirror, MirroredPost } from '../mirrors/mirror.entity.js';
import { Mirrors } from '../mirrors/mirrors.js';
import { Chat, ChatPlace, Platform, Post } from '../platform.js';
import { WORDINGS } from '../wording.js';
import { ApprovalPosts, FollowUp } from './approval-posts.js';
import { blocksAsMarkdown } from './blocks-as-markdown.js';
import { OutboxEntry } from './outbox-entry.entity.js';
import { splitMarkdown } from './split-markdown.js';

const MOST_SOURCES = 10;

/** What a chat should show for one outbox entry. */
export interface Showing {
  place: ChatPlace;
  chatKind: Chat['kind'];
  message?: Message;
  posts: Post[];
  files: StoredFile[];
  /** What it shows now. */
  shown: MirroredPost[];
  /** Whose DM it is, if it shows an approval of another chat. */
  approverId: string | null;
  /** Where the message is read in the console. */
  consoleUrl: string;
  followUps: FollowUp[];
}

type Content = Pick<Showing, 'posts'> & Partial<Pick<Showing, 'files' | 'followUps'>>;

/** Turns a message, as it is at this moment, into posts. */
@Injectable()
export class Showings {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly mirrors: Mirrors,
    private readonly approvalPosts: ApprovalPosts,
  ) {}

  /** Gives nothing when the chat is to be left as it is. */
  async of(entry: OutboxEntry, route: OpenBridge): Promise<Showing | undefined> {
    const { manager } = this.database;
    const { bridgeId, chatId, messageId, notice, threadId } = entry;
    const isGroup = await manager.existsBy(Mirror, { bridgeId, chatId, peerId: IsNull() });
    const shown = messageId ? await manager.findBy(MirroredPost, { messageId, chatId }) : [];
    const approverId = entry.approverId ?? shown[0]?.approverId ?? null;
    const consoleUrl = `${this.settings.publicUrl}/messages/${messageId}`;
    const chatKind = isGroup ? 'group' : 'dm';
    const place = { chatId, threadId };
    const empty: Showing = {
      place,
      chatKind,
      posts: [],
      files: [],
      shown,
      approverId,
      consoleUrl,
      followUps: [],
    };
    if (!messageId) return { ...empty, posts: [{ markdown: notice!, buttons: [] }] };

    const message = await readRow(this.database, Message, messageId);
    const mirror = await manager.findOneBy(Mirror, { id: message.conversationId });
    if (!mirror || shown.some(({ part }) => part === 'said')) return undefined;
    if (message.isDeleted) return { ...empty, message };
    const isOwnChat = mirror.chatId === chatId;
    if (isOwnChat && !(await this.mirrors.isOpen(this.database, route.bridge, mirror))) return undefined;

    const { card } = message;
    const approval = card?.type === 'approval' ? await readRow(this.database, Approval, card.id) : undefined;
    const runId = card?.type === 'agent_run' ? card.id : approval?.agentRunId;
    const run = runId ? await readRow(this.database, AgentRun, runId) : undefined;
    if (isOwnChat) place.threadId = await this.threadOf(message, mirror, route.platform, run);
    const content = approval
      ? await this.approvalPosts.of(approval, mirror, { ...entry, approverId, shown }, route)
      : await this.contentOf(message, run, consoleUrl, mirror, route);
    return content && { ...empty, message, ...content };
  }

  /** An answer goes where it was asked for, or else where its thread was last written in, or under the thread's start. */
  private async threadOf(
    { conversationId, parentMessageId: rootId, authorType, via }: Message,
    { bridgeId, chatId, peerId }: Mirror,
    platform: Platform,
    run?: AgentRun,
  ): Promise<string | null> {
    const triggerId = run?.triggerMessageId;
    // A routine's post and an alert answer nobody, so in a group they belong to no topic.
    const mayAnswer = authorType === 'bot' && !via && (!run || Boolean(triggerId));
    if (!rootId && !peerId && !(mayAnswer && platform.topicOf)) return null;
    const find = (where: FindOptionsWhere<MirroredPost>, id: 'ASC' | 'DESC'): Promise<MirroredPost | null> =>
      this.database.manager.findOne(MirroredPost, { where: { bridgeId, chatId, ...where }, order: { id } });
    const asked = triggerId ? await find({ messageId: triggerId, part: 'said' }, 'ASC') : null;
    if (!rootId) {
      // What is at the top of a mirror may be in a topic there, or in a DM's thread under a notice.
      const said = asked ?? (await find({ conversationId, part: 'said' }, 'DESC'));
      if (!peerId) return platform.topicOf?.(said?.threadId ?? '') ?? null;
      return said && said.rootId === said.messageId ? said.threadId : null;
    }
    if (asked?.rootId === rootId && asked.threadId) return asked.threadId;
    const latest = await find({ rootId, part: 'said', threadId: Not(IsNull()) }, 'DESC');
    const root = latest ?? (await find({ messageId: rootId }, 'ASC'));
    return root?.threadId ?? root?.postId ?? null;
  }

  private async contentOf(
    message: Message,
    run: AgentRun | undefined,
    url: string,
    { locale }: Mirror,
    { bridge, platform }: OpenBridge,
  ): Promise<Content> {
    const { card, authorId, authorName, metadataJson, attachments } = message;
    const wording = WORDINGS[locale];
    const withNames = await loadMentionNames(this.database, [message]);
    const written = run ? run.publicText.trim() || `_${RUN_STATUS_TEXTS[run.status][locale]}_` : message.text;
    const { translate, translateForBot } = message.authorType === 'bot' ? wording.ofServer() : UNTRANSLATED;
    const text = run?.status === 'failed' ? translate(written) : translateForBot(written);
    const words = withNames({ ...message, text });
    const split = (...paragraphs: (string | false)[]): string[] =>
      splitMarkdown(paragraphs.filter(Boolean).join('\n\n'), (part) => platform.fits(part));

    if (run && !run.completedAt) {
      const buttons = [{ label: wording.stop, value: `stop:${run.id}` }];
      return { posts: [{ markdown: split(words)[0]!, buttons }] };
    }
    const ids = attachments.map(({ file_id }) => file_id);
    const all = (await loadFiles(this.database, ids))(ids);
    const files = all.filter(({ fileSize }) => fileSize <= platform.mostUploadBytes);
    const blocks = blocksAsMarkdown(metadataJson);
    const needsConsole = blocks.needsConsole || card?.type === 'task' || files.length < all.length;
    const parts = split(
      authorId !== bridge.botId && `**${wording.inConsole(literal(authorName))}**`,
      // A run that was cut short keeps what people had already read.
      run?.partialText ?? false,
      words,
      ...blocks.paragraphs,
      run?.status === 'completed' && (await this.sourcesOf(run, wording.sources, url)),
      needsConsole && hyperlink(wording.openInConsole, url),
    );
    return { posts: parts.map((markdown) => ({ markdown, buttons: [] })), files };
  }

  /** A document without an address of its own is read in the console. */
  private async sourcesOf({ id }: AgentRun, heading: string, consoleUrl: string): Promise<string | false> {
    const documents = [...(await passagesGivenTo(this.database, id)).values()].slice(0, MOST_SOURCES);
    const links = documents.map(([first]) =>
      hyperlink(first!.documentName, first!.documentUrl ?? consoleUrl),
    );
    return links.length > 0 && `${heading}: ${links.join(', ')}`;
  }
}
