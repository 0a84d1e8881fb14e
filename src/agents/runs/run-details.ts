import { Bot } from '../../bots/registry/bot.entity.js';
import { Message } from '../../chat/messages/message.entity.js';
import { Queryable } from '../../platform/database/statement.js';
import { AgentRun } from './agent-run.entity.js';

/** Whether a person may read what a run passed to its tools and got back: its requester and its bot's owner may. */
export async function mayReadDetails(
  { manager }: Queryable,
  userId: string,
  { botId, triggerMessageId }: AgentRun,
): Promise<boolean> {
  if (await manager.existsBy(Bot, { id: botId, ownerUserId: userId })) return true;
  return triggerMessageId !== null && manager.existsBy(Message, { id: triggerMessageId, authorId: userId });
}
