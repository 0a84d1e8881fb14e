import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Conversation } from '../../chat/conversations/conversation.entity.js';
import { Organisation } from '../../people/identity/organisation.entity.js';

/** An organisation without a row keeps its messages for good. */
@Entity('retention_policies')
export class RetentionPolicy {
  @ForeignKey(() => Organisation) @PrimaryColumn('uuid') organisationId!: string;
  @Column('integer') messageDays!: number;
}

/** Retention has passed a conversation's messages up to this index, and need not read them again. */
@Entity('retention_marks')
export class RetentionMark {
  @ForeignKey(() => Conversation) @PrimaryColumn('uuid') conversationId!: string;
  @Column('integer') msgIndex!: number;
}
