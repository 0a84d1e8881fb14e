import { Queryable } from '../../../platform/database/statement.js';
import { User } from './user.entity.js';

export function isAdministrator({ manager }: Queryable, id: string): Promise<boolean> {
  return manager.existsBy(User, { id, role: 'admin', isActive: true });
}
