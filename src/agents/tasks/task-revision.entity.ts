import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import { ExecutionTask } from './execution-task.entity.js';

/** A task's text at one `sequence`, kept for the repeat of a keyed change. It is erased with the task's own text. */
@Entity('task_revisions')
export class TaskRevision {
  @ForeignKey(() => ExecutionTask)
  @PrimaryColumn('uuid')
  taskId!: string;

  @PrimaryColumn('integer')
  sequence!: number;

  @Column('text')
  title!: string;

  @Column('text')
  description!: string;

  @Column('text')
  publicText!: string;
}
