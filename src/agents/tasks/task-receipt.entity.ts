import { Column, Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import type { BotTask } from './bot/bot-task.dto.js';
import { ExecutionTask } from './execution-task.entity.js';

/** The first answer to a PATCH with a key. Unlike other idempotency records, it can be found to erase its text. */
@Entity('task_receipts')
export class TaskReceipt {
  @ForeignKey(() => ExecutionTask) @PrimaryColumn('uuid') taskId!: string;
  @PrimaryColumn('text') idempotencyKey!: string;
  @Column('text') fingerprint!: string;
  @Column('jsonb') answer!: BotTask;
}
