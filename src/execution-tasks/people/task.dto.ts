import { loadParticipants } from '../../conversations/participants.js';
import { loadFiles } from '../../files/attachments.js';
import { FileView, fileView } from '../../files/file.dto.js';
import { MOST_TEXT } from '../../messages/own-message.js';
import { Queryable } from '../../platform/database/statement.js';
import { Field, Shown } from '../../platform/input/field.js';
import { integer, list, object, oneOf, text, timestamp, uuid } from '../../platform/input/rules.js';
import { PageQuery } from '../../platform/paging.js';
import { ExecutionTask } from '../execution-task.entity.js';
import { type Decision, DECISIONS, TASK_STATUSES, type TaskStatus } from '../task-status.js';

export class TaskQuery extends PageQuery {
  @Field(uuid(), { optional: true }) conversationId?: string;
  @Field(oneOf(TASK_STATUSES), { optional: true }) status?: TaskStatus;
}

export class ReviewTask {
  @Field(oneOf(DECISIONS), { description: '`accept` and `reject` need a completed task.' })
  decision!: Decision;
  @Field(integer(1), { description: 'The `sequence` of the task as you saw it.' }) sequence!: number;
  @Field(text({ max: MOST_TEXT }), { optional: true, nullable: true }) comment?: string | null;
}

export class TaskView {
  @Shown(uuid()) id!: string;
  @Shown(uuid()) botId!: string;
  @Shown(text()) botName!: string;
  @Shown(uuid()) conversationId!: string;
  @Shown(uuid(), { description: 'The root message that it hangs on.' }) threadId!: string;
  @Shown(uuid(), { nullable: true }) agentRunId!: string | null;
  @Shown(oneOf(TASK_STATUSES)) status!: TaskStatus;
  @Shown(text()) title!: string;
  @Shown(text()) description!: string;
  @Shown(text()) publicText!: string;
  @Shown(text(), { nullable: true }) errorCode!: string | null;
  @Shown(integer(1)) sequence!: number;
  @Shown(list(object(FileView))) artifacts!: FileView[];
  @Shown(uuid(), { nullable: true }) reviewedByUserId!: string | null;
  @Shown(text(), { nullable: true }) reviewComment!: string | null;
  @Shown(timestamp()) createdAt!: Date;
  @Shown(timestamp()) updatedAt!: Date;
  @Shown(timestamp(), { nullable: true }) closedAt!: Date | null;
}

export async function taskViews(db: Queryable, tasks: ExecutionTask[]): Promise<TaskView[]> {
  const participant = await loadParticipants(
    db,
    tasks.map(({ botId }) => botId),
  );
  const files = await loadFiles(
    db,
    tasks.flatMap(({ artifactIds }) => artifactIds),
  );
  return tasks.map((task) => ({
    id: task.id,
    botId: task.botId,
    botName: participant(task.botId).name,
    conversationId: task.conversationId,
    threadId: task.threadId,
    agentRunId: task.agentRunId,
    status: task.status,
    title: task.title,
    description: task.description,
    publicText: task.publicText,
    errorCode: task.errorCode || null,
    sequence: task.sequence,
    artifacts: files(task.artifactIds).map(fileView),
    reviewedByUserId: task.reviewedByUserId,
    reviewComment: task.reviewComment,
    createdAt: task.createdAt,
    updatedAt: task.updatedAt,
    closedAt: task.closedAt,
  }));
}

export async function taskView(db: Queryable, task: ExecutionTask): Promise<TaskView> {
  return (await taskViews(db, [task]))[0] as TaskView;
}
