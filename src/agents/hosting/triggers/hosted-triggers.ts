import { Injectable } from '@nestjs/common';
import { JsonContains } from 'typeorm';
import { lockConversation } from '../../../chat/conversations/conversation-access.js';
import { Message } from '../../../chat/messages/message.entity.js';
import { HookFacts } from '../../../hooks/hook-facts.js';
import { Hooks } from '../../../hooks/hooks.js';
import { Row } from '../../../platform/database/row.js';
import { Tx } from '../../../platform/database/transaction.js';
import { HostingLanes, laneOf } from '../hosting-lanes.js';
import { Trigger } from './trigger.entity.js';

export interface RoutinePrompt {
  routineId: string;
  botId: string;
  conversationId: string;
  requesterId: string;
  prompt: string;
}

type Written = HookFacts['personWroteToHostedBots']['message'];

/** Decides what a hosted bot answers, and queues it in the transaction of the message that asked. */
@Injectable()
export class HostedTriggers {
  constructor(
    private readonly lanes: HostingLanes,
    hooks: Hooks,
  ) {
    hooks.on('personWroteToHostedBots', 'hosting', async (tx, { message, botIds, isDm }) => {
      const { id: messageId, conversationId, parentMessageId, authorId: requesterId, msgIndex } = message;
      for (const botId of botIds) {
        if (!isDm && !(await this.isAddressed(tx, botId, message))) continue;
        const threadId = parentMessageId ?? (isDm ? null : messageId);
        await this.queue(tx, {
          botId,
          conversationId,
          threadId,
          requesterId,
          messageId,
          msgIndex,
          prompt: null,
          routineId: null,
        });
      }
    });
  }

  /** Has the bot answer a routine's prompt at the top level of a conversation. */
  async queuePrompt(tx: Tx, asked: RoutinePrompt): Promise<void> {
    const { lastMsgIndex: msgIndex } = await lockConversation(tx, asked.conversationId);
    await this.queue(tx, { ...asked, threadId: null, messageId: null, msgIndex });
  }

  hasPrompt(tx: Tx, botId: string, routineId: string): Promise<boolean> {
    return tx.manager.existsBy(Trigger, { botId, routineId });
  }

  async dropPrompts(tx: Tx, botId: string, routineId: string): Promise<void> {
    await tx.manager.delete(Trigger, { botId, routineId });
  }

  /** In a channel: a mention, or a reply that names nobody in a thread where the bot has answered or is about to. */
  private async isAddressed(
    tx: Tx,
    botId: string,
    { conversationId, mentions, parentMessageId: threadId }: Written,
  ): Promise<boolean> {
    if (mentions.length > 0 || !threadId) return mentions.includes(botId);
    const runMessage = { authorId: botId, card: JsonContains({ type: 'agent_run' }) };
    return (
      (await tx.manager.existsBy(Message, [
        { ...runMessage, parentMessageId: threadId },
        { ...runMessage, id: threadId },
      ])) || tx.manager.existsBy(Trigger, { botId, conversationId, threadId })
    );
  }

  private async queue(tx: Tx, trigger: Omit<Trigger, keyof Row>): Promise<void> {
    await tx.insert(Trigger, trigger);
    this.lanes.wake(tx, trigger.botId, laneOf(trigger));
  }
}
