import { Body, Get, Post, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Page, pageOf } from '../../../platform/paging.js';
import { ReviewTask, TaskQuery, TaskView } from './task.dto.js';
import { TasksService } from './tasks.service.js';

@PeopleController('tasks', 'tasks')
export class TasksController {
  constructor(private readonly tasks: TasksService) {}

  @Get()
  @Endpoint({ summary: 'List the tasks in your conversations, newest first', returns: pageOf(TaskView) })
  list(@CurrentPerson() person: Person, @Query() query: TaskQuery): Promise<Page<TaskView>> {
    return this.tasks.list(person, query);
  }

  @Get(':id')
  @Endpoint({ summary: 'Read a task', returns: TaskView })
  read(@CurrentPerson() person: Person, @PathId() id: string): Promise<TaskView> {
    return this.tasks.read(person, id);
  }

  @Post(':id/review')
  @Endpoint({
    summary: 'Accept, reject or close a task',
    returns: TaskView,
    errors: { 409: "The sequence is stale, or the task's status does not allow the decision." },
  })
  review(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() input: ReviewTask,
  ): Promise<TaskView> {
    return this.tasks.review(person, id, input);
  }
}
