import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Bot } from '../bot.entity.js';

/** What a bot reported on one UTC day. */
@Entity('daily_spend')
export class DailySpend {
  @ForeignKey(() => Bot) @PrimaryColumn('uuid') botId!: string;
  @PrimaryColumn('date') day!: string;
  @Column('bigint') microCents!: number;
}
