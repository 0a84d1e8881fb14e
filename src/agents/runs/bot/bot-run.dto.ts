import { loadFiles } from '../../../chat/files/attachments.js';
import { AttachmentInput, ATTACHMENTS, BotFile, botFile } from '../../../chat/files/file.dto.js';
import { MOST_TEXT } from '../../../chat/messages/message.entity.js';
import { replyTarget } from '../../../chat/messages/threads.js';
import { Queryable } from '../../../platform/database/statement.js';
import { invalid } from '../../../platform/errors.js';
import { Ok } from '../../../platform/http/dialect.js';
import { IDEMPOTENCY_KEY } from '../../../platform/idempotency/claim.js';
import { Derived, Field, ResponseField } from '../../../platform/input/field.js';
import {
  boolean,
  integer,
  list,
  microCents,
  object,
  oneOf,
  text,
  timestamp,
  trimmed,
  uuid,
} from '../../../platform/input/rules.js';
import { wireTime } from '../../../platform/time.js';
import { ERROR_CODE } from '../../tasks/bot/bot-task.dto.js';
import { AgentRun, contentOf, isTerminal, RUN_STATUSES, type RunStatus } from '../agent-run.entity.js';
import { NewRun, RunState } from '../run-lifecycle.js';

const PUBLIC_TEXT = trimmed({ max: MOST_TEXT });

class RunRequest {
  @Derived() space_id?: never;
  @Derived() bot_id?: never;
  @Derived() status_text?: never;
  @Derived() bot_metadata_json?: never;
}

export class CreateRun extends RunRequest {
  @Field(IDEMPOTENCY_KEY, {
    optional: true,
    description: 'Required here or as the `Idempotency-Key` header.',
    example: 'request-1',
  })
  idempotency_key?: string;
  @Field(uuid()) conversation_id!: string;
  @Field(uuid(), { optional: true, description: 'The message that the run answers.' })
  trigger_message_id?: string;
  @Field(uuid(), { optional: true, description: 'A task of this bot in the same conversation.' })
  widget_id?: string;
  @Field(uuid(), { optional: true, description: "Puts the run's message into this thread." })
  parent_message_id?: string;
  @Field(uuid(), { optional: true, description: 'The same as `parent_message_id`.' }) thread_id?: string;
  @Field(PUBLIC_TEXT, { default: '', description: 'The first `public_text`.' }) content!: string;
}

export class UpdateRun extends RunRequest {
  @Field(oneOf(RUN_STATUSES.filter((status) => status !== 'expired')), {
    optional: true,
    description: 'Required, like `sequence`, unless `cost_micro_cents` is sent alone.',
    example: 'thinking',
  })
  status?: RunStatus;
  // The limit is one below the largest exact integer, because the server adds 1 when it ends a run.
  @Field(integer(1, Number.MAX_SAFE_INTEGER - 1), {
    optional: true,
    description: 'Higher than the last.',
    example: 2,
  })
  sequence?: number;
  @Field(PUBLIC_TEXT, { default: '', description: 'Replaces the last.' }) public_text!: string;
  @Field(ERROR_CODE, { default: '' }) error_code!: string;
  @Field(ATTACHMENTS, { optional: true, description: 'Confirmed files. Only with `completed`.' })
  attachments?: AttachmentInput[];
  @Field(microCents(), {
    optional: true,
    description: "The run's total so far. A lower one changes nothing.",
  })
  cost_micro_cents?: number;
}

export class BotRun {
  @ResponseField(uuid()) id!: string;
  @ResponseField(text()) idempotency_key!: string;
  @ResponseField(uuid()) conversation_id!: string;
  @ResponseField(text(), { description: 'Empty without one.' }) trigger_message_id!: string;
  @ResponseField(uuid()) message_id!: string;
  @ResponseField(text(), { description: 'Empty without a task.' }) widget_id!: string;
  @ResponseField(oneOf(RUN_STATUSES)) status!: RunStatus;
  @ResponseField(text(), { example: 'Запрос принят' }) status_text!: string;
  @ResponseField(integer(1, Number.MAX_SAFE_INTEGER)) sequence!: number;
  @ResponseField(boolean()) is_terminal!: boolean;
  @ResponseField(text()) public_text!: string;
  @ResponseField(text()) error_code!: string;
  @ResponseField(text(), { description: "The metadata of the run's message." }) bot_metadata_json!: string;
  @ResponseField(list(object(BotFile))) attachments!: BotFile[];
  @ResponseField(oneOf(['none', 'attached'])) attachment_status!: 'none' | 'attached';
  @ResponseField(timestamp()) started_at!: string;
  @ResponseField(timestamp()) updated_at!: string;
  @ResponseField(timestamp(), { nullable: true }) completed_at!: string | null;
}

export class RunAnswer extends Ok {
  @ResponseField(object(BotRun)) agent_run!: BotRun;
  @ResponseField(microCents(), {
    optional: true,
    description: 'What the bot has reported for this run, once that is above 0.',
  })
  cost_micro_cents?: number;
}

export async function runAnswer(db: Queryable, run: AgentRun): Promise<RunAnswer> {
  const attachments = (await loadFiles(db, run.fileIds))(run.fileIds).map(botFile);
  return {
    ok: true,
    cost_micro_cents: run.costMicroCents || undefined,
    agent_run: {
      id: run.id,
      idempotency_key: run.idempotencyKey,
      conversation_id: run.conversationId,
      trigger_message_id: run.triggerMessageId ?? '',
      message_id: run.messageId,
      widget_id: run.taskId ?? '',
      status: run.status,
      status_text: run.statusText,
      sequence: run.sequence,
      is_terminal: isTerminal(run.status),
      public_text: run.publicText,
      error_code: run.errorCode,
      bot_metadata_json: contentOf(run).metadataJson,
      attachments,
      attachment_status: attachments.length > 0 ? 'attached' : 'none',
      started_at: wireTime(run.createdAt),
      updated_at: wireTime(run.updatedAt),
      completed_at: run.completedAt && wireTime(run.completedAt),
    },
  };
}

/** The state that an update asks for; none when it only reports the cost. */
export function stateOf(input: UpdateRun): RunState | undefined {
  const { status, sequence, public_text: publicText, error_code: errorCode } = input;
  const fileIds = input.attachments?.map(({ file_id }) => file_id) ?? [];
  const saysMore = [status, sequence, publicText, errorCode, ...fileIds].some(Boolean);
  if (input.cost_micro_cents !== undefined && !saysMore) return undefined;
  if (!status) throw invalid('status', 'is required');
  if (!sequence) throw invalid('sequence', 'is required');
  if (fileIds.length > 0 && status !== 'completed') throw invalid('attachments', 'need the status completed');
  return { status, sequence, publicText, errorCode, fileIds };
}

export function newRunOf(input: CreateRun, idempotencyKey: string): NewRun {
  return {
    conversationId: input.conversation_id,
    idempotencyKey,
    triggerMessageId: input.trigger_message_id,
    taskId: input.widget_id,
    replyTo: replyTarget(input),
    publicText: input.content,
  };
}
