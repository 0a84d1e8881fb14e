import { lockVisibleBot } from '../../bots/registry/bot-lookup.js';
import { User } from '../../people/identity/users/user.entity.js';
import { botActor, personActor, Speaker } from '../../platform/actor.js';
import { Tx } from '../../platform/database/transaction.js';
import { found, invalid } from '../../platform/errors.js';

/** A person or a bot, by exactly one of the two ids. */
export interface ParticipantId {
  userId?: string;
  botId?: string;
}

/** The person or bot that a speaker names. A bot is locked, so that it cannot join while it is being deleted. */
export async function findNamed(
  tx: Tx,
  speaker: Speaker,
  { userId, botId }: ParticipantId,
): Promise<Speaker> {
  if (botId && userId) throw invalid('botId', 'and userId must not both be sent');
  if (botId && speaker.type === 'user') return botActor(await lockVisibleBot(tx, speaker, botId));
  if (!userId) throw invalid('userId', 'or botId is required');
  const where = { id: userId, organisationId: speaker.organisationId, isActive: true };
  return personActor(found(await tx.manager.findOneBy(User, where), 'active person'));
}
