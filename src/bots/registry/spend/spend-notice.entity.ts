import { Entity, PrimaryColumn } from 'typeorm';

/** A notice about the cap of a bot, an owner or an organisation that was given in this month already. */
@Entity('spend_notices')
export class SpendNotice {
  @PrimaryColumn('uuid') holderId!: string;
  @PrimaryColumn('text') month!: string;
  @PrimaryColumn('text') type!: 'spend_cap_near' | 'spend_cap_reached';
}
