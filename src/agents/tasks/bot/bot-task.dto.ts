import { loadFiles } from '../../../chat/files/attachments.js';
import { BotFile, botFile } from '../../../chat/files/file.dto.js';
import { MOST_TEXT } from '../../../chat/messages/message.entity.js';
import { Queryable } from '../../../platform/database/statement.js';
import { Ok } from '../../../platform/http/dialect.js';
import { PLACEHOLDER_ID } from '../../../platform/http/request-examples.js';
import { IDEMPOTENCY_KEY } from '../../../platform/idempotency/claim.js';
import { Derived, Field, ResponseField } from '../../../platform/input/field.js';
import {
  integer,
  list,
  matching,
  name,
  object,
  oneOf,
  Rule,
  text,
  timestamp,
  uuid,
} from '../../../platform/input/rules.js';
import { wireTime } from '../../../platform/time.js';
import { ExecutionTask } from '../execution-task.entity.js';
import {
  TASK_ACTIONS,
  TASK_STATUSES,
  type TaskAction,
  type TaskStatus,
  UPDATE_STATUSES,
} from '../task-status.js';

export const ERROR_CODE: Rule = {
  ...matching(/^[A-Za-z0-9_.:-]{0,64}$/, 'must be at most 64 of A-Z a-z 0-9 _ . : -'),
  normalise: (value) => value.trim(),
};

const TITLE = name(200);
const LONG_TEXT = text({ max: MOST_TEXT });
const ACTIONS = list(oneOf(TASK_ACTIONS), 16);

class TaskRequest {
  @Field(IDEMPOTENCY_KEY, { optional: true, description: 'The same as the `Idempotency-Key` header.' })
  idempotency_key?: string;
  @Derived() space_id?: never;
  @Derived() bot_id?: never;
  @Derived() actor?: never;
}

export class CreateTask extends TaskRequest {
  @Field(uuid(), {
    optional: true,
    description: 'Alone, it gets the task a silent message of its own.',
    example: PLACEHOLDER_ID,
  })
  conversation_id?: string;
  @Field(uuid(), { optional: true, description: 'Hangs the task on this thread; needs `conversation_id`.' })
  parent_message_id?: string;
  @Field(uuid(), { optional: true, description: 'Hangs the task on this thread.' }) thread_id?: string;
  @Field(uuid(), { optional: true, description: 'A working run of this bot in the same conversation.' })
  agent_run_id?: string;
  @Field(TITLE, { example: 'Check the failed build' }) title!: string;
  @Field(LONG_TEXT, { default: '' }) description!: string;
  @Field(ACTIONS, { default: ['update', 'cancel'], description: 'What the runtime capability may do.' })
  allowed_actions!: TaskAction[];
}

export class ActOnTask extends TaskRequest {
  @Field(oneOf(TASK_ACTIONS)) action!: TaskAction;
  @Field(integer(1), { description: "The task's current `sequence`." }) sequence!: number;
  @Field(oneOf([...UPDATE_STATUSES, 'cancelled']), {
    optional: true,
    description: 'Only `update` reads it, and refuses `cancelled`.',
  })
  status?: TaskStatus;
  @Field(TITLE, { optional: true }) title?: string;
  @Field(LONG_TEXT, { optional: true }) description?: string;
  @Field(LONG_TEXT, { optional: true }) public_text?: string;
  @Field(ERROR_CODE, { optional: true, description: 'When left out, a change of status clears it.' })
  error_code?: string;
}

export class BotTask {
  @ResponseField(uuid()) widget_id!: string;
  @ResponseField(uuid()) conversation_id!: string;
  @ResponseField(text(), { description: 'The latest run, or empty.' }) agent_run_id!: string;
  @ResponseField(oneOf(TASK_STATUSES)) status!: TaskStatus;
  @ResponseField(text()) title!: string;
  @ResponseField(text()) description!: string;
  @ResponseField(text()) public_text!: string;
  @ResponseField(text()) error_code!: string;
  @ResponseField(integer(1)) sequence!: number;
  @ResponseField(list(object(BotFile))) artifacts!: BotFile[];
  @ResponseField(timestamp()) created_at!: string;
  @ResponseField(timestamp()) updated_at!: string;
  @ResponseField(timestamp(), { nullable: true }) closed_at!: string | null;
}

class RuntimeCapability {
  @ResponseField(text(), {
    description: 'Shown once: empty in the answer to a repeat.',
    example: 'fri_exec_…',
  })
  token!: string;
  @ResponseField(text(), { example: 'fri_exec_abcd1234' }) token_prefix!: string;
  @ResponseField(ACTIONS) allowed_actions!: TaskAction[];
  @ResponseField(timestamp()) expires_at!: string;
}

export class TaskAnswer extends Ok {
  @ResponseField(object(BotTask)) execution_task!: BotTask;
}

export class NewTaskAnswer extends TaskAnswer {
  @ResponseField(object(RuntimeCapability)) runtime_capability!: RuntimeCapability;
}

export async function taskAnswer(db: Queryable, task: ExecutionTask): Promise<TaskAnswer> {
  const files = await loadFiles(db, task.artifactIds);
  return {
    ok: true,
    execution_task: {
      widget_id: task.id,
      conversation_id: task.conversationId,
      agent_run_id: task.agentRunId ?? '',
      status: task.status,
      title: task.title,
      description: task.description,
      public_text: task.publicText,
      error_code: task.errorCode,
      sequence: task.sequence,
      artifacts: files(task.artifactIds).map(botFile),
      created_at: wireTime(task.createdAt),
      updated_at: wireTime(task.updatedAt),
      closed_at: task.closedAt && wireTime(task.closedAt),
    },
  };
}

export async function newTaskAnswer(
  db: Queryable,
  task: ExecutionTask,
  token: string,
): Promise<NewTaskAnswer> {
  return {
    ...(await taskAnswer(db, task)),
    runtime_capability: {
      token,
      token_prefix: task.capabilityPrefix,
      allowed_actions: task.allowedActions,
      expires_at: wireTime(task.capabilityExpiresAt),
    },
  };
}
