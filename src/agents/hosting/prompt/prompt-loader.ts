import { Injectable } from '@nestjs/common';
import { IsNull, LessThan } from 'typeorm';
import { namedMembersOfEach } from '../../../chat/conversations/rosters.js';
import { Message } from '../../../chat/messages/message.entity.js';
import { readRow, readRows } from '../../../platform/database/row-statements.js';
import { Database } from '../../../platform/database/database.js';
import { ModelFacts } from '../../models/client/model-client.js';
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
    const [membersOf, requests, own] = await Promise.all([
      namedMembersOfEach(this.database, [answer.conversationId]),
      this.requestOf(answer),
      readRow(this.database, Message, turn.messageId),
    ]);
    const members = membersOf.get(answer.conversationId) ?? [];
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
    for (const message of requests) asked.push(await read(message));
    for await (const message of this.earlier(answer, own)) {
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
  private async requestOf({ requestIds }: HostedAnswer): Promise<Message[]> {
    const messages = await readRows(this.database, Message, requestIds);
    return messages.filter(({ isDeleted }) => !isDeleted).sort((a, b) => b.msgIndex - a.msgIndex);
  }

  /** What stands before the run's own message in its place, newest first. */
  private async *earlier(
    { conversationId, threadId, requestIds }: HostedAnswer,
    own: Message,
  ): AsyncIterable<Message> {
    const before = (msgIndex: number, parentId: string | null, take: number): Promise<Message[]> =>
      this.database.manager.find(Message, {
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
    const root = await readRow(this.database, Message, threadId);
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
