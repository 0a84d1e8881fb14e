import { Shown } from '../../platform/input/field.js';
import { boolean, integer, microCents, oneOf, text, timestamp, uuid } from '../../platform/input/rules.js';
import { AgentRun } from '../agent-run.entity.js';
import { isTerminal, RUN_STATUSES, type RunStatus } from '../run-status.js';

/** It has none of the run's text, because owners and administrators see runs of conversations they are not in. */
export class RunView {
  @Shown(uuid()) id!: string;
  @Shown(uuid()) botId!: string;
  @Shown(uuid()) conversationId!: string;
  @Shown(uuid()) messageId!: string;
  @Shown(uuid(), { nullable: true }) triggerMessageId!: string | null;
  @Shown(uuid(), { nullable: true }) taskId!: string | null;
  @Shown(oneOf(RUN_STATUSES)) status!: RunStatus;
  @Shown(text()) statusText!: string;
  @Shown(integer(1, Number.MAX_SAFE_INTEGER)) sequence!: number;
  @Shown(boolean()) isTerminal!: boolean;
  @Shown(text(), { nullable: true }) errorCode!: string | null;
  @Shown(microCents()) costMicroCents!: number;
  @Shown(timestamp()) startedAt!: Date;
  @Shown(timestamp()) updatedAt!: Date;
  @Shown(timestamp(), { nullable: true }) completedAt!: Date | null;
}

export function runView(run: AgentRun): RunView {
  return {
    id: run.id,
    botId: run.botId,
    conversationId: run.conversationId,
    messageId: run.messageId,
    triggerMessageId: run.triggerMessageId,
    taskId: run.taskId,
    status: run.status,
    statusText: run.statusText,
    sequence: run.sequence,
    isTerminal: isTerminal(run.status),
    errorCode: run.errorCode || null,
    costMicroCents: run.costMicroCents,
    startedAt: run.createdAt,
    updatedAt: run.updatedAt,
    completedAt: run.completedAt,
  };
}
