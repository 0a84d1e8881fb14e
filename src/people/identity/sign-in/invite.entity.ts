import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { Row } from '../../../platform/database/row.js';
import { User } from '../users/user.entity.js';

@Entity('invites')
export class Invite extends Row {
  @Index({ unique: true }) @ForeignKey(() => User) @Column('uuid') userId!: string;
  @Index({ unique: true }) @Column('text') hash!: string;
  @Column('timestamptz') expiresAt!: Date;
}
