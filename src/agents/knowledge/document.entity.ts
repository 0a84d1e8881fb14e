import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { Bot } from '../../bots/registry/bot.entity.js';
import { Row } from '../../platform/database/row.js';

/** Its text is kept only as passages. */
@Entity('knowledge_documents')
@Index(['botId', 'id'])
export class KnowledgeDocument extends Row {
  @ForeignKey(() => Bot) @Column('uuid') botId!: string;
  @Column('text') name!: string;
  /** The size of its text in UTF-8. */
  @Column('integer') textBytes!: number;
  @Column('integer') passageCount!: number;
}
