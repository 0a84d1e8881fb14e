/** Which controls to offer. The server decides what is allowed. */
import type { Message, User } from '../api/types';

export function isEditableBy(message: Message, user: User): boolean {
  return message.author.id === user.id && !message.isDeleted && !message.system;
}

export function isDeletableBy(message: Message, user: User): boolean {
  return isEditableBy(message, user) || (user.role === 'admin' && !message.isDeleted && !message.system);
}
