import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The running totals of one bot, owner or organisation in one UTC month, in micro-cents. */
@Entity('metered_months')
export class MeteredMonth {
  @PrimaryColumn('uuid') holderId!: string;
  @PrimaryColumn('text') month!: string;
  @Column('bigint') spent!: number;
  @Column('bigint') reserved!: number;
}
