import { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { Person } from '../../people/identity/access/person.js';

/** A person or a bot, as a conversation sees them. */
export interface Speaker {
  id: string;
  type: 'user' | 'bot';
  name: string;
  organisationId: string;
}

export function personSpeaker({
  userId,
  name,
  organisationId,
}: Pick<Person, 'userId' | 'name' | 'organisationId'>): Speaker {
  return { id: userId, type: 'user', name, organisationId };
}

export function botSpeaker({ id, name, organisationId }: Omit<BotCaller, 'tokenHash'>): Speaker {
  return { id, type: 'bot', name, organisationId };
}
