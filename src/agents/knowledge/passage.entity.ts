import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { KnowledgeDocument } from './document.entity.js';

@Entity('knowledge_passages')
export class Passage {
  /** The key is checked at the commit, so that passages can be written before their document. */
  @ForeignKey(() => KnowledgeDocument, { onDelete: 'CASCADE', deferrable: 'INITIALLY DEFERRED' })
  @PrimaryColumn('uuid')
  documentId!: string;
  @PrimaryColumn('integer') position!: number;
  @Column('text') text!: string;
  /** The words of its text and of its document's name, so that a search finds it by either. */
  @Index({ type: 'gin' }) @Column('tsvector') words!: string;
}
