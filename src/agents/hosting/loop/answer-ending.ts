import { Injectable } from '@nestjs/common';
import { loadFiles } from '../../../chat/files/attachments.js';
import { MOST_TEXT } from '../../../chat/messages/own-message.js';
import { MessageAppender } from '../../../chat/messages/writing/message-appender.js';
import { botActor } from '../../../platform/actor.js';
import { cutTo } from '../../../platform/text.js';
import { Answer } from '../../models/client/answer.js';
import { EMPTY_ANSWER, Failure, ONLY_REASONING } from './failures.js';
import { closeFence, intoMessages } from './into-messages.js';
import { Turn } from './turn.js';

const CUT_AT_LIMIT = "_This answer was cut at the model's output limit._";

/** Writes a hosted run's last word. */
@Injectable()
export class AnswerEnding {
  constructor(private readonly appender: MessageAppender) {}

  /** What does not fit the run's message follows it in the same transaction, so a crash leaves all of it or none. */
  async complete(turn: Turn, { text, finishReason }: Answer, unreachable: string[]): Promise<void> {
    const isCut = finishReason === 'length';
    const { fileIds, conversationId, threadId } = turn.answer;
    if (!text.trim() && fileIds.length === 0) return this.fail(turn, isCut ? ONLY_REASONING : EMPTY_ANSWER);

    const notes = [
      ...(isCut ? [CUT_AT_LIMIT] : []),
      ...unreachable.map(
        (server) => `_The tool server ${server} could not be reached, so I answered without its tools._`,
      ),
    ];
    const [first = '', ...rest] = intoMessages([closeFence(text.trim()), ...notes].join('\n\n'));
    await turn.write(async (tx, _answer, { bot }) => {
      const replyTo = threadId ? { id: threadId, field: 'thread_id' } : undefined;
      for (const part of rest)
        await this.appender.appendOne(tx, { conversationId, author: botActor(bot), text: part, replyTo });
      const kept = (await loadFiles(tx, fileIds))(fileIds).map(({ id }) => id);
      return { show: { status: 'completed', publicText: first, fileIds: kept } };
    });
  }

  async fail(turn: Turn, { errorCode, text }: Failure): Promise<void> {
    await turn.write(() => ({ show: { status: 'failed', errorCode, publicText: cutTo(text, MOST_TEXT) } }));
  }
}
