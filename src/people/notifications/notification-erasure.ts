import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { AuditEntry } from '../audit/audit-entry.entity.js';
import { ERASED_NAME } from '../identity/users/user.entity.js';
import { Notification } from './notification.entity.js';

@Injectable()
export class NotificationErasure {
  constructor(hooks: Hooks) {
    hooks.on('personErased', 'notifications', async (tx, { userId, organisationId }) => {
      await tx.manager.delete(Notification, { userId });

      // A notice of a new key has only its maker's name, and the audit log knows who that was.
      const made = await tx.manager.findBy(AuditEntry, {
        organisationId,
        actorUserId: userId,
        action: 'api_key.created',
      });
      await tx.manager.update(
        Notification,
        { type: 'api_key_created', targetId: In(made.map(({ targetId }) => targetId)) },
        { facts: () => `facts || '${JSON.stringify({ makerName: ERASED_NAME })}'` },
      );
    });
  }
}
