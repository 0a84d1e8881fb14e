import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { personSpeaker } from '../../../chat/conversations/speaker.js';
import { Person } from '../../../people/identity/access/person.js';
import { Database } from '../../../platform/database/database.js';
import { Page, readPage } from '../../../platform/paging.js';
import { LiveUpdates } from '../../../platform/signals/live-updates.js';
import { ExecutionTask } from '../execution-task.entity.js';
import { TaskLifecycle } from '../task-lifecycle.js';
import { findTask, lockTask, requireLive, requireSequence } from '../task-lookup.js';
import { ReviewTask, TaskQuery, TaskView, taskView, taskViews } from './task.dto.js';

@Injectable()
export class TasksService {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: TaskLifecycle,
    live: LiveUpdates,
  ) {
    live.define('task', async (ids) =>
      taskViews(database, await database.manager.findBy(ExecutionTask, { id: In(ids) })),
    );
  }

  async list({ userId }: Person, query: TaskQuery): Promise<Page<TaskView>> {
    const { conversationId, status } = query;
    const rows = this.database.manager
      .createQueryBuilder(ExecutionTask, 'task')
      .where('task.conversation_id IN (SELECT conversation_id FROM members WHERE member_id = :userId)', {
        userId,
      });
    if (conversationId) rows.andWhere({ conversationId });
    if (status) rows.andWhere({ status });
    const { data, nextCursor } = await readPage(rows, query, 'newest first');
    return { data: await taskViews(this.database, data), nextCursor };
  }

  async read(person: Person, id: string): Promise<TaskView> {
    return taskView(this.database, await findTask(this.database, personSpeaker(person), id));
  }

  review(person: Person, id: string, { decision, sequence, comment }: ReviewTask): Promise<TaskView> {
    return this.database.transaction(async (tx) => {
      const task = await lockTask(tx, personSpeaker(person), id);
      requireLive(task);
      requireSequence(task, sequence);
      await this.lifecycle.review(tx, task, {
        decision,
        userId: person.userId,
        comment: comment ?? undefined,
      });
      return taskView(tx, task);
    });
  }
}
