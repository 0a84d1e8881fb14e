import { lockVisibleBot } from '../../bots/registry/bot-lookup.js';
import { Person } from '../../people/identity/access/person.js';
import { User } from '../../people/identity/users/user.entity.js';
import { Tx } from '../../platform/database/transaction.js';
import { found, invalid } from '../../platform/errors.js';
import { NamedParticipant } from './people/conversation.dto.js';
import { botSpeaker, Speaker } from './speaker.js';

export async function findActivePerson(tx: Tx, organisationId: string, id: string): Promise<Speaker> {
  const { name } = found(
    await tx.manager.findOneBy(User, { id, organisationId, isActive: true }),
    'active person',
  );
  return { id, type: 'user', name, organisationId };
}

/** The person or bot that a request names. A bot is locked, so that it cannot join while it is being deleted. */
export async function findNamed(
  tx: Tx,
  person: Person,
  { userId, botId }: NamedParticipant,
): Promise<Speaker> {
  if (botId && userId) throw invalid('botId', 'and userId must not both be sent');
  if (botId) return botSpeaker(await lockVisibleBot(tx, person, botId));
  if (userId) return findActivePerson(tx, person.organisationId, userId);
  throw invalid('userId', 'or botId is required');
}
