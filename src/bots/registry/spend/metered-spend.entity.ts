import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

/** What the model calls that a bot began on one UTC day cost, under the owner it had then. */
@Entity('metered_spend')
@Index(['organisationId', 'day'])
export class MeteredSpend {
  @PrimaryColumn('uuid') botId!: string;
  @PrimaryColumn('date') day!: string;
  @PrimaryColumn('uuid') ownerUserId!: string;
  @Column('uuid') organisationId!: string;
  @Column('bigint') microCents!: number;
  @Column('bigint') calls!: number;
}
