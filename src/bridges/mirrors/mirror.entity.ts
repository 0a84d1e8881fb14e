import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import type { Locale } from '../../people/identity/users/user.entity.js';
import { Row } from '../../platform/database/row.js';
import { Bridge } from '../bridge.entity.js';

/** Ties a conversation, whose id it has, to the chat that it copies. */
@Entity('bridge_mirrors')
@Index(['bridgeId', 'chatId'])
export class Mirror extends Row {
  @ForeignKey(() => Bridge, { onDelete: 'CASCADE' }) @Column('uuid') bridgeId!: string;
  @Column('text') chatId!: string;
  /** A DM's person or guest. An account that comes to speak as someone else gets another mirror. */
  @Column('uuid', { nullable: true }) peerId!: string | null;
  /** That of whoever wrote last. */
  @Column('text') locale!: Locale;
  /** Someone has joined its group who may not read the earlier messages there, so it seats no further person. */
  @Column('boolean', { default: false }) takesNoNewcomer!: boolean;
}

/** The account by which a member came into a mirror. */
@Entity('bridge_seats')
export class Seat {
  @ForeignKey(() => Mirror, { onDelete: 'CASCADE' }) @PrimaryColumn('uuid') mirrorId!: string;
  @PrimaryColumn('text') accountId!: string;
  @Index() @PrimaryColumn('uuid') memberId!: string;
}

/** An account that wrote to a bridge without being linked. */
@Entity('bridge_strangers')
export class Stranger {
  @ForeignKey(() => Bridge, { onDelete: 'CASCADE' }) @PrimaryColumn('uuid') bridgeId!: string;
  @PrimaryColumn('text') accountId!: string;
  @Column('uuid', { nullable: true }) guestId!: string | null;
  @Column('boolean') wasToldToLink!: boolean;
  @Column('timestamptz', { nullable: true }) toldToWaitAt!: Date | null;
}

/** What a person wrote in the chat, a stretch of a message's text, or one of its files. */
export type PostPart = 'said' | `text ${number}` | `file ${string}`;

/** Ties a post in a chat to the message that it became or shows. It holds no text. */
@Entity('bridge_posts')
@Index(['bridgeId', 'chatId', 'postId'])
@Index(['bridgeId', 'chatId', 'threadId'])
export class MirroredPost extends Row {
  @ForeignKey(() => Bridge, { onDelete: 'CASCADE' }) @Column('uuid') bridgeId!: string;
  @Column('text') chatId!: string;
  /** Missing for a file that the platform did not name, and once the chat has moved. */
  @Column('text', { nullable: true }) postId!: string | null;
  @Column('text', { nullable: true }) threadId!: string | null;
  @Column('uuid') conversationId!: string;
  @Index() @Column('uuid') messageId!: string;
  /** The message, or the root of its thread. */
  @Index() @Column('uuid') rootId!: string;
  /** The approver in whose DM it is, if that is not the mirror's own chat. */
  @Index({ where: 'approver_id IS NOT NULL' }) @Column('uuid', { nullable: true }) approverId!: string | null;
  @Column('text') part!: PostPart;
  /** Of what the post shows, so that an unchanged one is not edited. */
  @Column('text') digest!: string;
}
