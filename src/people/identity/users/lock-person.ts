import { Tx } from '../../../platform/database/transaction.js';
import { ApiError } from '../../../platform/errors.js';
import { Person } from '../access/person.js';
import { User } from './user.entity.js';

/** Locks the caller, so that what they make now cannot slip past their deactivation. */
export async function lockPerson(tx: Tx, { userId }: Person): Promise<User> {
  const user = await tx.lock(User, { id: userId, isActive: true });
  if (!user) throw new ApiError('unauthorized', 'This person was deactivated.');
  return user;
}
