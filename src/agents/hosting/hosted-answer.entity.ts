import { Column, Entity, Index } from 'typeorm';
import { Row } from '../../platform/database/row.js';
import { ToolCall } from '../models/client/chat.js';
import { ToolAddress } from '../tools/tool.js';
import { Place } from './triggers/trigger.entity.js';

/** A tool call that the model asked for, and how far it has got. */
export interface AskedCall {
  /** As the model wrote it, to go back into the prompt. */
  request: ToolCall;
  /** The tool that its name stood for, if any did. */
  tool?: ToolAddress;
  approvalId?: string;
  /** Stored before the tool is called. A call that has begun and has no result is never made again. */
  hasBegun?: boolean;
  result?: string;
}

/** One answer of the model that asked for tools. */
export interface Round {
  text: string;
  calls: AskedCall[];
}

/**
 * All that any node needs to carry a hosted run on. It has its run's id, its run's conversation lock guards it,
 * and it is removed when the run ends, so no copy of the model's context is left.
 */
@Entity('hosted_answers')
export class HostedAnswer extends Row implements Place {
  @Index()
  @Column('uuid')
  botId!: string;
  @Column('uuid') conversationId!: string;
  @Column('uuid', { nullable: true }) threadId!: string | null;
  @Column('uuid') requesterId!: string;

  /** Its place's lane at first. Once it has waited for a person it has a lane of its own, and holds nothing up. */
  @Index({ unique: true })
  @Column('text')
  lane!: string;

  /** The messages that it answers, or else a routine's prompt. */
  @Column('uuid', { array: true }) requestIds!: string[];
  @Column('text', { nullable: true }) prompt!: string | null;

  @Column('jsonb') rounds!: Round[];
  /** The files that its tools have made for the answer. */
  @Column('uuid', { array: true }) fileIds!: string[];
}
