import { Body, Get, Put, Query } from '@nestjs/common';
import { Database } from '../../platform/database/database.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { Page, pageOf } from '../../platform/paging.js';
import { CurrentPerson, PeopleController } from '../identity/access/people-controller.js';
import type { Person } from '../identity/access/person.js';
import { NotificationSubjects } from './notification-subjects.js';
import {
  MarkNotificationsRead,
  NotificationQuery,
  NotificationView,
  notificationViews,
} from './notification.dto.js';
import { NotificationsService } from './notifications.service.js';

@PeopleController('notifications', 'notifications')
export class NotificationsController {
  constructor(
    private readonly database: Database,
    private readonly subjects: NotificationSubjects,
    private readonly notifications: NotificationsService,
  ) {}

  @Get()
  @Endpoint({ summary: 'List your notifications, newest first', returns: pageOf(NotificationView) })
  async list(
    @CurrentPerson() person: Person,
    @Query() query: NotificationQuery,
  ): Promise<Page<NotificationView>> {
    const page = await this.notifications.list(this.database, person, query);
    return { ...page, data: await notificationViews(this.database, this.subjects, page.data) };
  }

  @Put('read')
  @Endpoint({ summary: 'Mark notifications as read' })
  markRead(@CurrentPerson() person: Person, @Body() input: MarkNotificationsRead): Promise<void> {
    return this.database.transaction((tx) => this.notifications.markRead(tx, person, input));
  }
}
