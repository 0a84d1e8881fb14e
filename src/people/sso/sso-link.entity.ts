import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { User } from '../identity/users/user.entity.js';

/** Who a person is at a provider. It outlives their erasure, so that they cannot come back as a newcomer. */
@Entity('sso_links')
@Index(['userId', 'issuer'], { unique: true })
export class SsoLink {
  @PrimaryColumn('text') issuer!: string;
  /** A hash, because some providers use the person's address or name as the subject. */
  @PrimaryColumn('text') subjectHash!: string;
  @ForeignKey(() => User) @Column('uuid') userId!: string;
}
