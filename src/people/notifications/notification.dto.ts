import { Field, ResponseField } from '../../platform/input/field.js';
import { boolean, list, oneOf, text, timestamp, uuid } from '../../platform/input/rules.js';
import { PageQuery } from '../../platform/paging.js';
import { Notification, NOTIFICATION_TYPES } from './notification.entity.js';

export class NotificationQuery extends PageQuery {
  @Field(boolean(), { default: false }) unread!: boolean;
}

export class MarkNotificationsRead {
  @Field(list(uuid(), 100), { optional: true, description: 'All of them when left out.' }) ids?: string[];
}

export class NotificationView {
  @ResponseField(uuid()) id!: string;
  @ResponseField(oneOf(NOTIFICATION_TYPES)) type!: string;
  @ResponseField(text()) text!: string;
  @ResponseField(uuid(), { nullable: true }) botId!: string | null;
  @ResponseField(uuid(), { nullable: true }) conversationId!: string | null;
  @ResponseField(uuid(), { description: 'The run, task, approval, bot or key that it is about.' })
  targetId!: string;
  @ResponseField(timestamp(), { nullable: true }) readAt!: Date | null;
  @ResponseField(timestamp()) createdAt!: Date;
}

export function notificationView(notification: Notification): NotificationView {
  const { id, type, text, botId, conversationId, targetId, readAt, createdAt } = notification;
  return { id, type, text, botId, conversationId, targetId, readAt, createdAt };
}
