import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Row } from '../../platform/database/row.js';
import type { BotFile } from '../files/file.dto.js';

export const MOST_TEXT = 16_000;

export const SYSTEM_TYPES = [
  'user_joined',
  'user_left',
  'channel_renamed',
  'bot_loop_paused',
  'program_took_over',
  'hosting_resumed',
  'topic_started',
] as const;
export const CARD_TYPES = ['agent_run', 'task', 'approval'] as const;

/** The ways in which text from outside is posted under a member's name. With `forward`, they sent it themselves. */
export const VIAS = ['webhook', 'mcp', 'guest', 'forward'] as const;

export type Via = (typeof VIAS)[number];
export type SystemType = (typeof SYSTEM_TYPES)[number];

/** The run, task or approval that a message stands for. Only the server sets it. */
export interface Card {
  type: (typeof CARD_TYPES)[number];
  id: string;
}

/** In the Bot API's shape. */
export interface SystemData {
  user_id: string;
  user_name: string;
  target_id: string;
  target_name: string;
  old_value: string | null;
  new_value: string | null;
}

/** It has no foreign keys: every write holds its conversation's lock, and nothing it names is ever removed. */
@Entity('messages')
@Index(['conversationId', 'msgIndex'], { unique: true })
@Index(['conversationId', 'modifiedAt'])
@Index(['parentMessageId', 'msgIndex'], { where: 'parent_message_id IS NOT NULL' })
@Index('messages_top_level_idx', ['conversationId', 'msgIndex'], { where: 'parent_message_id IS NULL' })
export class Message extends Row {
  @Column('uuid') conversationId!: string;
  @Column('integer') msgIndex!: number;
  /** The root of its thread. */
  @Column('uuid', { nullable: true }) parentMessageId!: string | null;
  @Column('uuid', { nullable: true }) authorId!: string | null;
  @Column('text') authorType!: 'user' | 'bot' | 'system';
  /** The name at the time of writing, which bots get in history and events. People are shown the present name. */
  @Column('text', { default: '' }) authorName!: string;
  @Column('text', { nullable: true }) displayName!: string | null;
  @Column('text', { nullable: true }) displayAvatarUrl!: string | null;

  @Column('text', { nullable: true }) via!: Via | null;
  /** Lets its sender's client recognise it before the send is answered. */
  @Column('text', { nullable: true }) nonce!: string | null;
  @Column('text') text!: string;
  @Column('text', { nullable: true }) metadataJson!: string | null;
  @Column('uuid', { array: true }) mentions!: string[];
  /** Copies of the files, which never change once attached, so that history reads one table. */
  @Column('json') attachments!: BotFile[];
  @Column('integer') reactionCount!: number;
  /** Its replies that are not deleted. It is stored, so that a long thread does not slow every page with its root. */
  @Column('integer', { default: 0 }) replyCount!: number;
  @Column('text', { nullable: true }) systemType!: SystemType | null;
  @Column('json', { nullable: true }) systemData!: SystemData | null;
  @Column('jsonb', { nullable: true }) card!: Card | null;
  /** A silent message tells no bot, and is never counted as unread. */
  @Column('boolean') isSilent!: boolean;
  /** Written in a DM while its bot was hosted, and so closed for good to any program of that bot. */
  @Column('boolean', { default: false }) isSealed!: boolean;

  @Column('boolean') isDeleted!: boolean;
  @Column('timestamptz', { nullable: true }) editedAt!: Date | null;
  /** Moves with every change, reactions and deletion included. */
  @Column('timestamptz') modifiedAt!: Date;
}

@Entity('reactions')
export class Reaction {
  @ForeignKey(() => Message) @PrimaryColumn('uuid') messageId!: string;
  @PrimaryColumn('text') emoji!: string;
  @PrimaryColumn('uuid') memberId!: string;
  @Column('timestamptz') createdAt!: Date;
}
