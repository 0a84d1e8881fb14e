import { Injectable } from '@nestjs/common';
import { In, IsNull, LessThan } from 'typeorm';
import { namedMembersOfEach } from '../../../chat/conversations/rosters.js';
import { Message } from '../../../chat/messages/message.entity.js';
import { Database } from '../../../platform/database/database.js';
import { ModelFacts } from '../../models/client/model-client.js';
import { AgentRun } from '../../runs/agent-run.entity.js';
import { Offer } from '../../tools/toolbox.js';
import { HostedAnswer } from '../hosted-answer.entity.js';
import { Turn } from '../loop/turn.js';
import { AttachmentReader } from './attachment-reader.js';
import { PromptFacts, sizeOfUtterance, Utterance } from './build-prompt.js';
import { Attachment, isSpoken, systemMessage, utteranceOf } from './utterances.js';

/** Low for English, and about right for code and for scripts of several bytes a character. */
const BYTES_PER_TOKEN = 3;
const PAGE_SIZE = 100;
/** How many of a channel's latest messages a mention outside a thread brings. */
const CHANNEL_MESSAGES = 20;
const MOST_IMAGES = 4;

/** Reads what a prompt is built from. It is read anew for each model call, so a deleted message is in none. */
@Injectable()
export class PromptLoader {
  constructor(
    private readonly database: Database,
    private readonly files: AttachmentReader,
  ) {}

  async load(turn: Turn, model: ModelFacts, { tools, unreachable }: Offer): Promise<PromptFacts> {
    const { answer, bot } = turn;
    const inputTokens = model.contextTokens - Math.min(model.maxOutputTokens, model.contextTokens / 2);
    const inputBytes = inputTokens * BYTES_PER_TOKEN;
    // Tools that fill the context must end in the provider's refusal, not in an answer to a request cut to nothing.
    const room = Math.max(inputBytes - Buffer.byteLength(JSON.stringify(tools)), inputBytes / 4);
    const members =
      (await namedMembersOfEach(this.database, [answer.conversationId])).get(answer.conversationId) ?? [];
    let [left, images] = [room, model.readsImages ? MOST_IMAGES : 0];
    const read = async (message: Message): Promise<Utterance> => {
      const files: Attachment[] = [];
      for (const file of message.attachments) {
        // Only a user's turn can hold an image.
        const takesImage = images > 0 && message.authorId !== bot.id;
        const attachment = await this.files.read(file.file_id, { room, takesImage }, turn.attachments);
        if ('image' in attachment) images--;
        files.push(attachment);
      }
      const utterance = utteranceOf(message, bot.id, members, files);
      left -= sizeOfUtterance(utterance);
      return utterance;
    };

    const asked: Utterance[] = [];
    const history: Utterance[] = [];
    for (const message of await this.requestOf(answer)) asked.push(await read(message));
    for await (const message of this.earlier(answer)) {
      if (left < 0) break;
      if (isSpoken(message) && !answer.requestIds.includes(message.id)) history.push(await read(message));
    }
    const [request = unwrittenRequest(answer), ...askedBefore] = asked;
    return {
      system: systemMessage(bot, unreachable, new Date()),
      history: [...askedBefore, ...history].reverse(),
      request,
      rounds: answer.rounds,
      room,
    };
  }

  /** Newest first. */
  private requestOf({ requestIds }: HostedAnswer): Promise<Message[]> {
    return this.database.manager.find(Message, {
      where: { id: In(requestIds), isDeleted: false },
      order: { msgIndex: 'DESC' },
    });
  }

  /** What stands before the run's own message in its place, newest first. */
  private async *earlier({ id, conversationId, threadId, requestIds }: HostedAnswer): AsyncIterable<Message> {
    const { manager } = this.database;
    const { messageId } = await manager.findOneOrFail(AgentRun, {
      where: { id },
      select: { id: true, messageId: true },
    });
    const own = await manager.findOneByOrFail(Message, { id: messageId });
    const before = (msgIndex: number, parentId: string | null, take: number): Promise<Message[]> =>
      manager.find(Message, {
        where: { conversationId, parentMessageId: parentId ?? IsNull(), msgIndex: LessThan(msgIndex) },
        order: { msgIndex: 'DESC' },
        take,
      });

    for (let last: Message | undefined = own; last;) {
      const page: Message[] = await before(last.msgIndex, threadId, PAGE_SIZE);
      yield* page;
      last = page[PAGE_SIZE - 1];
    }
    if (!threadId) return;
    const root = await manager.findOneByOrFail(Message, { id: threadId });
    yield root;
    if (requestIds.includes(threadId)) yield* await before(root.msgIndex, null, CHANNEL_MESSAGES);
  }
}

/** Stands for a request that is no message: a routine's prompt, or one that was deleted after its run began. */
function unwrittenRequest({ prompt }: HostedAnswer): Utterance {
  const text = prompt
    ? `[A routine that your owner set up is due:]\n${prompt}`
    : '[The request was deleted. Say only that.]';
  return { role: 'user', text, images: [] };
}
