import { Injectable } from '@nestjs/common';
import { In, IsNull } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { PersonActor } from '../../platform/actor.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { Page, PageQuery, readPage } from '../../platform/paging.js';
import { LiveUpdates } from '../../platform/signals/live-updates.js';
import { NoticeFacts, NotificationType } from './notices.js';
import { Notification } from './notification.entity.js';

export interface Notice<Type extends NotificationType> {
  type: Type;
  facts: NoticeFacts[Type];
  targetId: string;
  botId?: string;
  conversationId?: string;
}

@Injectable()
export class NotificationsService {
  constructor(
    private readonly live: LiveUpdates,
    hooks: Hooks,
  ) {
    hooks.on('apiKeyMadeForOther', 'notifications', (tx, { userId, key, actor }) =>
      this.notify(tx, [userId], {
        type: 'api_key_created',
        facts: { makerName: actor.name, keyName: key.name },
        targetId: key.id,
      }),
    );
  }

  async notify<Type extends NotificationType>(
    tx: Tx,
    userIds: string[],
    notice: Notice<Type>,
  ): Promise<void> {
    for (const userId of userIds) {
      const { id } = await tx.insert(Notification, {
        userId,
        botId: null,
        conversationId: null,
        readAt: null,
        ...notice,
      });
      this.live.publish(tx, { event: 'notification.new', id, to: { userId } });
    }
  }

  list(
    { manager }: Queryable,
    person: PersonActor,
    query: PageQuery & { unread: boolean },
  ): Promise<Page<Notification>> {
    const rows = manager
      .createQueryBuilder(Notification, 'notification')
      .where({ userId: person.id, ...(query.unread && { readAt: IsNull() }) });
    return readPage(rows, query, 'newest first');
  }

  /** Without `ids`, it marks all of them. */
  async markRead(tx: Tx, person: PersonActor, { ids }: { ids?: string[] }): Promise<void> {
    const unread = { userId: person.id, readAt: IsNull(), ...(ids && { id: In(ids) }) };
    await tx.manager.update(Notification, unread, { readAt: new Date() });
  }
}
