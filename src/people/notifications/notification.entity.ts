import { Column, Entity, Index } from 'typeorm';
import { Row } from '../../platform/database/row.js';
import { NoticeFacts, NotificationType } from './notices.js';

@Entity('notifications')
@Index(['userId', 'id'])
@Index('notifications_unread_idx', ['userId', 'id'], { where: 'read_at IS NULL' })
@Index('notifications_to_mail_idx', ['userId', 'id'], { where: 'awaits_mail' })
@Index('notifications_unread_messages_idx', ['userId', 'conversationId', 'msgIndex'], {
  where: 'read_at IS NULL',
})
@Index('notifications_of_message_idx', ['targetId'], { where: 'msg_index IS NOT NULL' })
export class Notification extends Row {
  @Column('uuid') userId!: string;
  @Column('text') type!: NotificationType;
  @Column('jsonb')
  facts!: NoticeFacts[NotificationType];
  @Column('uuid', { nullable: true }) botId!: string | null;
  @Column('uuid', { nullable: true }) conversationId!: string | null;
  @Column('uuid') targetId!: string;
  @Column('timestamptz', { nullable: true }) readAt!: Date | null;
  /** Set when the target is a message: its place in the conversation. */
  @Column('integer', { nullable: true }) msgIndex!: number | null;
  @Column('boolean', { default: false }) awaitsMail!: boolean;
}
