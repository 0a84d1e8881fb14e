import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { Row } from '../../../platform/database/row.js';
import { User } from '../users/user.entity.js';

@Entity('sign_ins')
export class SignIn extends Row {
  @Index() @ForeignKey(() => User) @Column('uuid') userId!: string;
  @Index({ unique: true }) @Column('text') hash!: string;
  @Column('timestamptz') expiresAt!: Date;
}
