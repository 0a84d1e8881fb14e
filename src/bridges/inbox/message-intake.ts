import { Injectable } from '@nestjs/common';
import { Bot } from '../../bots/registry/bot.entity.js';
import { MOST_TEXT } from '../../chat/messages/message.entity.js';
import { MessagesService } from '../../chat/messages/messages.service.js';
import { MessageAppender } from '../../chat/messages/writing/message-appender.js';
import { personActor } from '../../platform/actor.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, found, RateLimitError } from '../../platform/errors.js';
import { countCodePoints } from '../../platform/input/rules.js';
import { RateLimiter } from '../../platform/throttling/rate-limiter.js';
import { Bridge } from '../bridge.entity.js';
import { linkCodeIn } from '../links/link-code.js';
import { AccountLinksService } from '../links/links.service.js';
import { literal } from '../markdown.js';
import { Mirror, MirroredPost } from '../mirrors/mirror.entity.js';
import { findMirroredPost, findThread, Mirrors, Sender } from '../mirrors/mirrors.js';
import { localeOf, tidyName, Senders, realmOf } from '../mirrors/senders.js';
import { Outbox } from '../outbox/outbox.js';
import { Said, Update } from '../platform.js';
import { WORDINGS } from '../wording.js';
import { Controls } from './controls.js';
import { Downloads, Downloaded } from './downloads.js';
import { Taking } from './inbox-entry.entity.js';

/** Slack keeps a leading slash for its own commands, so each has a form in words. */
const COMMANDS = {
  start: /^\/(start( \S+)?|help)$/i,
  stop: /^\/?(stop|стоп)[.!]?$/i,
  topic: /^(\/new(_?topic)?|new topic|новая тема)[.!]?$/i,
};

/** The text of a message in a mirror. In a group it names the bot, as one in the console would. */
export function mirroredText({ botId }: Bridge, text: string, namesBot: boolean): string {
  if (!namesBot) return text;
  return `<@${botId}>${/^(```|~~~|>)/.test(text) ? '\n' : ' '}${text}`.trimEnd();
}

interface Arrival {
  bridge: Bridge;
  said: Update<Said>;
  sender: Sender;
}

/** What a person wrote to the bot: a link code, a command, or a message for the mirror. */
@Injectable()
export class MessageIntake {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly limiter: RateLimiter,
    private readonly links: AccountLinksService,
    private readonly senders: Senders,
    private readonly mirrors: Mirrors,
    private readonly downloads: Downloads,
    private readonly controls: Controls,
    private readonly appender: MessageAppender,
    private readonly messages: MessagesService,
    private readonly outbox: Outbox,
  ) {}

  async take(taking: Taking, said: Update<Said>): Promise<void> {
    // In a group too, because a code that was left unused there would link whoever copied it.
    const code = linkCodeIn(said.text);
    if (code) return this.redeem(taking, said, code);
    const sender = await this.admit(taking, said);
    if (!sender) return;

    const arrival = { bridge: taking.bridge, said, sender };
    try {
      const mirror =
        said.files.length > 0 && (await taking.lease.transaction((tx) => this.enter(tx, arrival)));
      const files =
        mirror instanceof Mirror ? await this.downloads.take(taking, mirror, sender.person, said.files) : [];
      await taking.finish((tx) => this.write(tx, arrival, files));
    } catch (error) {
      if (!(error instanceof ApiError) || error.code === 'unavailable') throw error;
      const { notTaken, ofServer } = WORDINGS[sender.locale];
      const notice = notTaken(literal(ofServer().translate(error.message)));
      await taking.finish((tx) => this.tell(tx, arrival, notice));
    }
  }

  private async redeem(taking: Taking, said: Update<Said>, code: string): Promise<void> {
    const { bridge } = taking;
    const account = { ...realmOf(bridge), accountId: said.from.id };
    if (!(await this.links.mayTryCode(account))) return this.slowDown(taking, said);
    await taking.finish(async (tx) => {
      const result = await this.links.redeem(tx, account, tidyName(said.from, said.from.id), code);
      if (result.outcome === 'taken' && said.chat.kind === 'group') await this.links.dropCode(tx, code);
      const person = result.outcome === 'linked' ? result.person : undefined;
      if (person) await this.senders.forgetStranger(tx, bridge, said.from);
      const wording = WORDINGS[localeOf(said.from, person)];
      const refusal = result.outcome === 'taken' ? wording.takenAccount : wording.unknownCode;
      await this.tell(tx, { bridge, said }, person ? wording.linked(literal(person.name)) : refusal);
    });
  }

  /** Gives nothing, and has finished the update, for someone who is not answered. */
  private async admit(taking: Taking, said: Update<Said>): Promise<Sender | void> {
    const { bridge, lease } = taking;
    const { from } = said;
    let person = await this.senders.find(this.database, bridge, from.id);
    if (!person && bridge.audience === 'linked')
      return taking.finish(async (tx) => {
        const howToLink = WORDINGS[localeOf(from)].howToLink(
          `${this.settings.publicUrl}/organisation/linked-accounts`,
        );
        if (said.isAddressed && (await this.senders.shouldTellToLink(tx, bridge, from)))
          await this.tell(tx, { bridge, said }, howToLink);
      });
    person ??= await lease.transaction((tx) => this.senders.admitGuest(tx, bridge, from));
    try {
      if (person.isGuest) await this.limiter.spend('guest', person.id);
    } catch (error) {
      if (error instanceof RateLimitError) return this.slowDown(taking, said);
      throw error;
    }
    return { accountId: from.id, person, locale: localeOf(from, person) };
  }

  private slowDown(taking: Taking, said: Update<Said>): Promise<void> {
    const { bridge } = taking;
    return taking.finish(async (tx) => {
      if (await this.senders.shouldTellToWait(tx, bridge, said.from))
        await this.tell(tx, { bridge, said }, WORDINGS[localeOf(said.from)].tooFast);
    });
  }

  /** Gives the mirror, or the words that say why there is none. */
  private async enter(tx: Tx, { bridge, said, sender }: Arrival): Promise<Mirror | string> {
    const wording = WORDINGS[sender.locale];
    const bot = found(await tx.lock(Bot, { id: bridge.botId }), 'bot');
    if (!bot.isActive) return wording.switchedOff;
    return (await this.mirrors.enter(tx, bridge, bot, said, sender)) ?? wording.notShared;
  }

  private async write(tx: Tx, arrival: Arrival, files: Downloaded[]): Promise<void> {
    const { bridge, said, sender } = arrival;
    const { chatId, postId, threadId, repliesTo } = said;
    const wording = WORDINGS[sender.locale];
    const tell = (notice: string): Promise<void> => this.tell(tx, arrival, notice);
    if (await findMirroredPost(tx, bridge, said)) return;
    const mirror = await this.enter(tx, arrival);
    if (typeof mirror === 'string') return said.isAddressed ? tell(mirror) : undefined;

    const thread = repliesTo ? await findThread(tx, bridge, chatId, repliesTo) : null;
    const rootId = thread?.conversationId === mirror.id ? thread.rootId : undefined;
    const author = personActor(sender.person);
    const words = said.text.trim();
    if (COMMANDS.start.test(words)) return tell(wording.greeting);
    if (COMMANDS.stop.test(words))
      return (await this.controls.stopIn(tx, bridge, mirror, sender, rootId))
        ? undefined
        : tell(wording.nothingToStop);
    if (COMMANDS.topic.test(words)) {
      await this.messages.startTopic(tx, author, mirror.id, rootId);
      return tell(wording.topicStarted);
    }

    const fileIds = files.flatMap(({ fileId }) => fileId ?? []);
    for (const { name, fileId } of files) if (!fileId) await tell(wording.fileNotTaken(literal(name)));
    const text = mirroredText(bridge, words, said.isAddressed && !mirror.peerId);
    if (countCodePoints(text) > MOST_TEXT) return tell(wording.tooLong(MOST_TEXT));
    if (!text && fileIds.length === 0) return files.length === 0 ? tell(wording.unreadable) : undefined;
    const { id: messageId } = await this.appender.appendOne(tx, {
      conversationId: mirror.id,
      author,
      text,
      fileIds,
      replyTo: rootId ? { id: rootId, field: 'threadId' } : undefined,
      via: sender.person.isGuest ? 'guest' : said.isForward ? 'forward' : undefined,
    });
    await tx.insert(MirroredPost, {
      bridgeId: bridge.id,
      chatId,
      postId,
      threadId,
      conversationId: mirror.id,
      messageId,
      rootId: rootId ?? messageId,
      approverId: null,
      part: 'said',
      digest: '',
    });
  }

  private tell(tx: Tx, { bridge, said }: Omit<Arrival, 'sender'>, notice: string): Promise<void> {
    return this.outbox.tell(tx, bridge, said, notice);
  }
}
