import { Column, Entity, ForeignKey, Index } from 'typeorm';
import { Bot } from '../../bots/registry/bot.entity.js';
import { StatusLocale } from '../../bots/settings/bot-policy.entity.js';
import { Conversation } from '../../chat/conversations/conversation.entity.js';
import { Row } from '../../platform/database/row.js';
import { wireTime } from '../../platform/time.js';
import type { WaitReason } from '../models/client/model-failure.js';
import { ExecutionTask } from '../tasks/execution-task.entity.js';
import { TaskStatus } from '../tasks/task-status.js';
import { RUN_STATUS_TEXTS } from './run-status-texts.js';

interface Stage {
  text: Record<StatusLocale, string>;
  /** Makes the status terminal, and says what a linked task becomes. */
  endsTaskAs?: TaskStatus;
}

export type RunStatus = keyof typeof RUN_STATUS_TEXTS;

export const RUN_STATUSES = Object.keys(RUN_STATUS_TEXTS) as RunStatus[];

const ENDS_TASK_AS: Partial<Record<RunStatus, TaskStatus>> = {
  completed: 'completed',
  failed: 'blocked',
  cancelled: 'cancelled',
  expired: 'blocked',
};

/** A working run may take any status next; a terminal one takes none. */
export function stageOf(status: RunStatus): Stage {
  return { text: RUN_STATUS_TEXTS[status], endsTaskAs: ENDS_TASK_AS[status] };
}

export function isTerminal(status: RunStatus): boolean {
  return stageOf(status).endsTaskAs !== undefined;
}

/** What a run's message shows. */
export function contentOf(run: Omit<AgentRun, 'messageId'>): { text: string; metadataJson: string } {
  const state = {
    run_id: run.id,
    status: run.status,
    status_text: run.statusText,
    sequence: run.sequence,
    is_terminal: isTerminal(run.status),
    trigger_message_id: run.triggerMessageId ?? '',
    widget_id: run.taskId ?? '',
    updated_at: wireTime(run.updatedAt),
    completed_at: run.completedAt && wireTime(run.completedAt),
    error_code: run.errorCode,
  };
  return {
    text: run.publicText || run.statusText,
    metadataJson: JSON.stringify({ version: 1, kind: 'agent_run', agent_run: state }),
  };
}

const WORKING = 'completed_at IS NULL';

/** Lock its conversation before changing it. Like a message, it has no lock of its own. */
@Entity('agent_runs')
@Index(['botId', 'id'])
@Index('agent_runs_working_idx', ['botId', 'conversationId'], { where: WORKING })
@Index('agent_runs_working_task_idx', ['taskId'], { unique: true, where: WORKING })
@Index('agent_runs_expiry_idx', ['expiresAt'], { where: WORKING })
export class AgentRun extends Row {
  @ForeignKey(() => Bot) @Column('uuid') botId!: string;
  @ForeignKey(() => Conversation) @Column('uuid') conversationId!: string;
  /** Only to be shown. It is the idempotency record that makes a create happen once. */
  @Column('text')
  idempotencyKey!: string;
  @Column('uuid') messageId!: string;
  @Column('uuid', { nullable: true }) triggerMessageId!: string | null;
  @ForeignKey(() => ExecutionTask) @Column('uuid', { nullable: true }) taskId!: string | null;

  @Column('text') status!: RunStatus;
  /**
   * It is stored, not derived, so that it still agrees with the run's message after the organisation changes its
   * language.
   */
  @Column('text') statusText!: string;
  @Column('bigint') sequence!: number;
  @Column('text') publicText!: string;
  @Column('text') errorCode!: string;
  @Column('uuid', { array: true }) fileIds!: string[];
  @Column('bigint') costMicroCents!: number;
  /** What it had written when it was ended from outside, or failed as a hosted run. */
  @Column('text', { nullable: true }) partialText!: string | null;
  @Column('uuid', { nullable: true }) stoppedByUserId!: string | null;

  /** Its bot's, when it began. A run from before revisions has none. */
  @Column('uuid', { nullable: true }) revisionId!: string | null;

  /** The routine that asked for it, with the name that it had then. */
  @Column('uuid', { nullable: true }) routineId!: string | null;
  @Column('text', { nullable: true }) routineName!: string | null;
  /** The person for whom the routine ran. Without one, it was the bot's owner. */
  @Column('uuid', { nullable: true }) routineUserId!: string | null;
  /** Why it last waited for its model provider. It says nothing unless the status is `queued`. */
  @Column('text', { nullable: true }) waitReason!: WaitReason | null;

  /** Botyard runs it, and no program outside. */
  @Column('boolean', { default: false })
  isHosted!: boolean;

  /** When it expires, unless its bot is heard from first. */
  @Column('timestamptz') expiresAt!: Date;
  @Column('timestamptz') updatedAt!: Date;
  @Column('timestamptz', { nullable: true }) completedAt!: Date | null;
}
