import { Column, Entity, Index } from 'typeorm';
import { Row } from '../../platform/database/row.js';

export const NOTIFICATION_TYPES = [
  'run_finished',
  'task_review',
  'approval_pending',
  'spend_cap_reached',
  'api_key_created',
] as const;

@Entity('notifications')
@Index(['userId', 'id'])
export class Notification extends Row {
  @Column('uuid') userId!: string;
  @Column('text') type!: (typeof NOTIFICATION_TYPES)[number];
  @Column('text') text!: string;
  @Column('uuid', { nullable: true }) botId!: string | null;
  @Column('uuid', { nullable: true }) conversationId!: string | null;
  @Column('uuid') targetId!: string;
  @Column('timestamptz', { nullable: true }) readAt!: Date | null;
}
