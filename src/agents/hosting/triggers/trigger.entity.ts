import { Column, Entity, Index } from 'typeorm';
import { Row } from '../../../platform/database/row.js';

/** Where a bot answers: a thread, or the top level of a conversation. */
export interface Place {
  botId: string;
  conversationId: string;
  threadId: string | null;
}

/** A request that a hosted bot has not begun to answer. It is removed in the transaction that starts its run. */
@Entity('hosted_triggers')
@Index(['botId', 'conversationId'])
export class Trigger extends Row implements Place {
  @Column('uuid') botId!: string;
  @Column('uuid') conversationId!: string;
  @Column('uuid', { nullable: true }) threadId!: string | null;
  @Column('uuid') requesterId!: string;

  /** It has either a message or a routine's prompt. */
  @Index()
  @Column('uuid', { nullable: true })
  messageId!: string | null;
  @Column('text', { nullable: true }) prompt!: string | null;
  @Column('uuid', { nullable: true }) routineId!: string | null;
  /** Orders the triggers of one place, as the ids of nodes with different clocks would not. */
  @Column('integer') msgIndex!: number;
}
