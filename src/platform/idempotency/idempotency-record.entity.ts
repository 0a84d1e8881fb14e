import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

@Entity('idempotency_records')
export class IdempotencyRecord {
  /** A hash of the caller, the route and the key. */
  @PrimaryColumn('text') slot!: string;
  @Column('text') fingerprint!: string;
  /** JSON. Empty only inside the transaction that claimed the slot. */
  @Column('text', { nullable: true }) result!: string | null;
  @Index() @Column('timestamptz') createdAt!: Date;
}
