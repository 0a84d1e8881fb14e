import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { Invite } from '../identity/sign-in/sign-in.entity.js';

/** A sign-in link that is yet to be mailed. It is deleted with its invite, so a dead link is never sent. */
@Entity('link_mails')
export class InviteMail {
  @ForeignKey(() => Invite, { onDelete: 'CASCADE' }) @PrimaryColumn('uuid') inviteId!: string;
  /** Encrypted, because the link signs its holder in. */
  @Column('text') sealedUrl!: string;
}
