import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Conversation } from './conversation.entity.js';

@Entity('members')
@Index('members_bots_idx', ['conversationId'], { where: "member_type = 'bot'" })
@Index(['memberId', 'conversationId'])
@Index(['conversationId', 'joinedAt', 'memberId'])
export class Member {
  @ForeignKey(() => Conversation) @PrimaryColumn('uuid') conversationId!: string;
  @PrimaryColumn('uuid') memberId!: string;
  @Column('text') memberType!: 'user' | 'bot';
  @Column('timestamptz') joinedAt!: Date;
  @Column('integer') lastReadMsgIndex!: number;
}
