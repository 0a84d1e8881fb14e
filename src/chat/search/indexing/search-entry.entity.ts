import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** The words of one message. It may lag behind the message, so a search checks it against that. */
@Entity('search_entries')
@Index(['conversationId', 'messageId'])
@Index('search_entries_unsettled_idx', ['messageId'], { where: 'words IS NULL' })
export class SearchEntry {
  @PrimaryColumn('uuid') messageId!: string;
  @Column('uuid') conversationId!: string;
  @Column('uuid') authorId!: string;
  @Column('timestamptz') createdAt!: Date;
  /** Tells which version of the message the words are from. */
  @Column('timestamptz', { nullable: true }) editedAt!: Date | null;
  /** `null` while the message keeps changing. */
  @Index({ type: 'gin' }) @Column('tsvector', { nullable: true }) words!: string | null;
}
