import { In } from 'typeorm';
import { Bot } from '../../bots/registry/bot.entity.js';
import { peopleIn } from '../../chat/conversations/conversation-access.js';
import { Message } from '../../chat/messages/message.entity.js';
import { distinct } from '../../platform/collections.js';
import { Queryable } from '../../platform/database/statement.js';
import { ExecutionTask } from './execution-task.entity.js';

/**
 * Whom to tell of a completed task. Any person in the conversation may review, but a whole channel hears
 * of it only when neither whoever asked nor the bot's owner is there.
 */
export async function reviewersOf(
  db: Queryable,
  task: ExecutionTask,
  bot: Bot,
  triggerMessageId?: string | null,
): Promise<string[]> {
  const requests = await db.manager.findBy(Message, { id: In(distinct([task.threadId, triggerMessageId])) });
  const concerned = [bot.ownerUserId, ...requests.map(({ authorId }) => authorId)];
  const people = await peopleIn(db, task.conversationId);
  const present = people.filter((id) => concerned.includes(id));
  return present.length > 0 ? present : people;
}
