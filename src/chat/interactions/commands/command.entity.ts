import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Bot } from '../../../bots/registry/bot.entity.js';

@Entity('commands')
export class Command {
  @ForeignKey(() => Bot) @PrimaryColumn('uuid') botId!: string;
  @PrimaryColumn('text') name!: string;
  @Column('text') description!: string;
  @Column('text', { nullable: true }) usage!: string | null;
  /** Its place in the list that the owner sent. */
  @Column('integer') position!: number;
}
