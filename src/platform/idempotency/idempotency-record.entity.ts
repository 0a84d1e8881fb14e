import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

@Entity('idempotency_records')
export class IdempotencyRecord {
  /** Names the caller, the kind of request and the key. */
  @PrimaryColumn('text') slot!: string;
  @Column('text') fingerprint!: string;
  /** The receipt, as JSON. It is empty only inside the transaction that claimed the slot. */
  @Column('text', { nullable: true }) result!: string | null;
  @Column('boolean', { default: false })
  isLasting!: boolean;

  @Index({ where: 'NOT is_lasting' }) @Column('timestamptz') createdAt!: Date;
}
