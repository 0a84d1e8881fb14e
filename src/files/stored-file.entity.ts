import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { Conversation } from '../conversations/conversation.entity.js';
import { Row } from '../platform/database/row.js';

export const FILE_TYPES = ['image', 'video', 'audio', 'document', 'archive', 'other'] as const;

export type FileType = (typeof FILE_TYPES)[number];

@Entity('files')
export class StoredFile extends Row {
  @ForeignKey(() => Conversation) @Column('uuid') conversationId!: string;
  /** The person or bot. */
  @Column('uuid') uploaderId!: string;
  @Index() @Column('uuid', { nullable: true }) messageId!: string | null;
  /** A `discarded` file is gone for every reader, and waits for its bytes to be removed. */
  @Column('text') status!: 'uploading' | 'ready' | 'discarded';
  @Column('text') fileName!: string;
  @Column('text') mimeType!: string;
  @Column('text') fileType!: FileType;
  @Column('bigint') fileSize!: number;
  @Column('integer', { nullable: true }) width!: number | null;
  @Column('integer', { nullable: true }) height!: number | null;
}
