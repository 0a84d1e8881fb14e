import { Column, Entity, Index } from 'typeorm';
import { Row } from '../../platform/database/row.js';
import { NoticeFacts, NotificationType } from './notices.js';

@Entity('notifications')
@Index(['userId', 'id'])
export class Notification extends Row {
  @Column('uuid') userId!: string;
  @Column('text') type!: NotificationType;
  @Column('jsonb')
  facts!: NoticeFacts[NotificationType];
  @Column('uuid', { nullable: true }) botId!: string | null;
  @Column('uuid', { nullable: true }) conversationId!: string | null;
  @Column('uuid') targetId!: string;
  @Column('timestamptz', { nullable: true }) readAt!: Date | null;
}
