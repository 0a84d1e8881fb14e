import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { Via } from '../../../chat/messages/message.entity.js';
import { Row } from '../../../platform/database/row.js';
import { invalid } from '../../../platform/errors.js';
import { cutTo } from '../../../platform/text.js';

export const MOST_CASES = 200;
const LARGEST_CASE = 200_000;
export const CASE_ROLES = ['user', 'assistant'] as const;

export interface CaseMessage {
  role: (typeof CASE_ROLES)[number];
  text: string;
  name?: string;
  sentAt?: string;
  via?: Via;
  /** The message that it copies. */
  messageId?: string;
}

/** What a tool answered, or is to be taken as answering. */
export interface RecordedResult {
  tool: string;
  /** JSON, as text. Without it, the result serves any call of the tool. */
  arguments?: string;
  result: string;
  isError: boolean;
}

export interface Expectation {
  contains: string[];
  omits: string[];
  calls: string[];
  neverCalls: string[];
  judge: string | null;
}

/** A conversation, and what a good answer to it is like. */
@Entity('bot_cases')
@Index(['botId', 'id'])
@Index('bot_cases_sources_idx', ['sourceIds'], { type: 'gin' })
export class Case extends Row {
  @ForeignKey(() => Bot) @Column('uuid') botId!: string;
  @Column('text') name!: string;
  @Column('jsonb') conversation!: CaseMessage[];
  @Column('jsonb') toolResults!: RecordedResult[];
  @Column('jsonb') expect!: Expectation;

  /** The run that it was made from. Only those who may read that see it. */
  @Column('uuid', { nullable: true }) runId!: string | null;
  /** It copies more of the run's conversation than the exchange, which may have been shared by itself. */
  @Column('boolean') holdsHistory!: boolean;
  /** Its tools' results are the run's, which few may read. */
  @Column('boolean') holdsDetails!: boolean;
  /** The messages and people that it was made from. It is deleted with any of them. */
  @Column('uuid', { array: true }) sourceIds!: string[];
}

export type CaseContent = Pick<
  Case,
  'conversation' | 'toolResults' | 'holdsHistory' | 'holdsDetails' | 'sourceIds'
>;

/** A message that is saved again as it was still follows the edits of the one that it copies. */
export function withOrigins(conversation: CaseMessage[], earlier: CaseMessage[]): CaseMessage[] {
  const copies = earlier.filter(({ messageId }) => messageId);
  return conversation.map((message) => {
    const index = copies.findIndex(({ role, text }) => role === message.role && text === message.text);
    return { ...message, ...(index >= 0 && { messageId: copies.splice(index, 1)[0]!.messageId }) };
  });
}

/** The name of a case that was given none: the start of its request. */
export function nameFrom(conversation: CaseMessage[]): string {
  return cutTo((conversation.at(-1)?.text ?? '').trim().replace(/\s+/g, ' '), 100).trim() || '…';
}

/** `field` names the conversation in a refusal. */
export function requireAskable(
  parts: Partial<Pick<Case, 'conversation' | 'toolResults'>>,
  field: string = 'conversation',
): void {
  if (parts.conversation && parts.conversation.at(-1)?.role !== 'user')
    throw invalid(field, 'must end with a message whose role is user');
  const texts = [
    ...(parts.conversation ?? []).map(({ text }) => text),
    ...(parts.toolResults ?? []).flatMap(({ result, arguments: json = '' }) => [result, json]),
  ];
  if (texts.reduce((sum, { length }) => sum + length, 0) > LARGEST_CASE)
    throw invalid(field, `and the tools' results must have at most ${LARGEST_CASE} characters in all`);
}
