import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { Lease } from '../../platform/leased-work/lease.js';
import { LeasedWork } from '../../platform/leased-work/leased-work.js';
import { AT_ONCE } from '../../platform/leased-work/work-kind.js';
import { secondsFromNow } from '../../platform/time.js';
import { MailTopic } from '../identity/preferences/preferences.js';
import { User } from '../identity/users/user.entity.js';
import { NotificationType } from '../notifications/notices.js';
import { NotificationSubjects } from '../notifications/notification-subjects.js';
import { notificationViews } from '../notifications/notification.dto.js';
import { Notification } from '../notifications/notification.entity.js';
import { digestLetter, Unread } from './digest-letter.js';
import { Mailer, MAILS_AT_ONCE } from './mailer.js';

const MOST_IN_ONE_MAIL = 2000;

/** The preference that switches each type off. News of money and of keys is always mailed. */
const TOPICS: Partial<Record<NotificationType, MailTopic>> = {
  approval_pending: 'approvals',
  task_review: 'tasks',
  run_finished: 'tasks',
  mention: 'mentions',
  direct_message: 'mentions',
  thread_reply: 'mentions',
};

/** Mails what a person has left unread. Each person has a lane, which is due when their oldest such notification is. */
@Injectable()
export class Digests {
  constructor(
    private readonly database: Database,
    private readonly subjects: NotificationSubjects,
    private readonly mailer: Mailer,
    private readonly settings: Settings,
    work: LeasedWork,
    hooks: Hooks,
  ) {
    const lanes = work.define('digest', {
      takeTurn: (lease) => this.send(lease),
      lanesPerNode: MAILS_AT_ONCE,
    });
    hooks.on('peopleNotified', 'mail', (tx, { userIds }) => {
      const at = secondsFromNow(settings.mailDelaySeconds);
      if (settings.mail) for (const key of userIds) lanes.wake(tx, { key, at });
      return Promise.resolve();
    });
  }

  private async send(lease: Lease): Promise<Date | null> {
    const { manager } = this.database;
    const queued = await manager.find(Notification, {
      where: { userId: lease.key, awaitsMail: true },
      order: { id: 'ASC' },
      take: MOST_IN_ONE_MAIL,
    });
    if (queued.length === 0) return null;
    const isFull = queued.length === MOST_IN_ONE_MAIL;

    const user = await manager.findOneByOrFail(User, { id: lease.key });
    const unread = user.isActive ? await this.worthMailing(user, queued) : [];
    if (unread[0]) {
      const dueAt = unread[0].createdAt.getTime() + this.settings.mailDelaySeconds * 1000;
      if (dueAt > Date.now()) return new Date(dueAt);
      await this.mailer.send(user, digestLetter(user, unread, this.settings.publicUrl));
    }
    const handled = { id: In(queued.map(({ id }) => id)) };
    await lease.transaction((tx) => tx.manager.update(Notification, handled, { awaitsMail: false }));
    return isFull ? AT_ONCE : null;
  }

  private async worthMailing({ mutedMail }: User, queued: Notification[]): Promise<Unread[]> {
    const wanted = queued.filter(
      ({ type, readAt }) => !readAt && !mutedMail.some((topic) => topic === TOPICS[type]),
    );
    const views = await notificationViews(this.database, this.subjects, wanted);
    return views
      .map((view, position) => ({ ...view, facts: (wanted[position] as Notification).facts }))
      .filter(({ resolvedAt }) => !resolvedAt);
  }
}
