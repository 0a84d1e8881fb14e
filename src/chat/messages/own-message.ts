import { Speaker } from '../../platform/actor.js';
import { conflict, forbidden } from '../../platform/errors.js';
import { Message } from './message.entity.js';

export const MOST_TEXT = 16_000;

/** A card's message always shows the state of its run, task or approval, so not even its author changes it. */
export function requireOwnPlainMessage(speaker: Speaker, { authorId, card }: Message): void {
  if (authorId !== speaker.id) throw forbidden("Only a message's author may change it.");
  if (card)
    throw conflict(`This message belongs to its ${card.type.replace('_', ' ')}, and changes only with it.`);
}
