import { PersonActor } from '../../../platform/actor.js';
import { Tx } from '../../../platform/database/transaction.js';
import { ApiError, forbidden } from '../../../platform/errors.js';
import { Organisation } from '../organisation.entity.js';
import { User } from './user.entity.js';

function requireActive(user: User | null): User {
  if (!user?.isActive) throw new ApiError('unauthorized', 'This person was deactivated.');
  return user;
}

/** Locks the caller, so that what they make now cannot slip past their deactivation. */
export async function lockPerson(tx: Tx, { id }: PersonActor): Promise<User> {
  return requireActive(await tx.lock(User, { id }));
}

/**
 * Makes an organisation's administrators take turns. The caller's role is read again once it is their turn,
 * because the administrator before them may just have demoted or deactivated them.
 */
export async function lockAsAdministrator(tx: Tx, { id, organisationId }: PersonActor): Promise<void> {
  await tx.lock(Organisation, { id: organisationId });
  const { role } = requireActive(await tx.manager.findOneBy(User, { id }));
  if (role !== 'admin') throw forbidden('This person is no longer an administrator.');
}
