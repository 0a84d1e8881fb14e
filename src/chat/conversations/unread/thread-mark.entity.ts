import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Member } from '../member.entity.js';

const MEMBER_KEY = ['conversationId', 'memberId'] as const;

/** How far a person has read a thread. There is a row only while that differs from their conversation's mark. */
@Entity('thread_marks')
@ForeignKey(() => Member, MEMBER_KEY, MEMBER_KEY, { onDelete: 'CASCADE' })
export class ThreadMark {
  @PrimaryColumn('uuid') conversationId!: string;
  @PrimaryColumn('uuid') memberId!: string;
  @PrimaryColumn('uuid') threadId!: string;
  @Column('integer') lastReadMsgIndex!: number;
}
