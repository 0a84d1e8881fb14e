import { Body, Get, Put, Query } from '@nestjs/common';
import { MarkNotificationsRead, NotificationQuery, NotificationView } from './notification.dto.js';
import { NotificationsService } from './notifications.service.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { Page, pageOf } from '../../platform/paging.js';
import { CurrentPerson, PeopleController } from '../identity/access/people-controller.js';
import type { Person } from '../identity/access/person.js';

@PeopleController('notifications', 'notifications')
export class NotificationsController {
  constructor(private readonly notifications: NotificationsService) {}

  @Get()
  @Endpoint({ summary: 'List your notifications, newest first', returns: pageOf(NotificationView) })
  list(@CurrentPerson() person: Person, @Query() query: NotificationQuery): Promise<Page<NotificationView>> {
    return this.notifications.list(person.userId, query);
  }

  @Put('read')
  @Endpoint({ summary: 'Mark notifications as read' })
  markRead(@CurrentPerson() person: Person, @Body() { ids }: MarkNotificationsRead): Promise<void> {
    return this.notifications.markRead(person.userId, ids);
  }
}
