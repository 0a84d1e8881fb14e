import { Injectable } from '@nestjs/common';
import { In, IsNull } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { Database } from '../../platform/database/database.js';
import { Tx } from '../../platform/database/transaction.js';
import { mapPage, Page, readPage } from '../../platform/paging.js';
import { LiveUpdates } from '../../platform/signals/live-updates.js';
import { NotificationQuery, NotificationView, notificationView } from './notification.dto.js';
import { Notification } from './notification.entity.js';

export type Notice = Pick<Notification, 'type' | 'text' | 'targetId'> & {
  botId?: string;
  conversationId?: string;
};

@Injectable()
export class NotificationsService {
  constructor(
    private readonly database: Database,
    private readonly live: LiveUpdates,
    hooks: Hooks,
  ) {
    hooks.on('apiKeyMadeForOther', (tx, { userId, makerName, key }) =>
      this.notify(tx, [userId], {
        type: 'api_key_created',
        text: `${makerName} made an API key that acts as you: ${key.name}`,
        targetId: key.id,
      }),
    );
    live.define('notification', async (ids) =>
      (await database.manager.findBy(Notification, { id: In(ids) })).map(notificationView),
    );
  }

  async notify(tx: Tx, userIds: string[], notice: Notice): Promise<void> {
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

  async list(userId: string, query: NotificationQuery): Promise<Page<NotificationView>> {
    const rows = this.database.manager
      .createQueryBuilder(Notification, 'notification')
      .where({ userId, ...(query.unread && { readAt: IsNull() }) });
    return mapPage(await readPage(rows, query, 'newest first'), notificationView);
  }

  async markRead(userId: string, ids?: string[]): Promise<void> {
    const unread = { userId, readAt: IsNull(), ...(ids && { id: In(ids) }) };
    await this.database.manager.update(Notification, unread, { readAt: new Date() });
  }
}
