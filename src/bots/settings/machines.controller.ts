import { Body, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { type Claim, IdempotencyKey } from '../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../platform/paging.js';
import { CreateMachine, MachineView, UpdateMachine } from './machine.dto.js';
import { MachinesService } from './machines.service.js';

@PeopleController('machines', 'policy and machines')
export class MachinesController {
  constructor(private readonly machines: MachinesService) {}

  @Get()
  @Endpoint({ summary: 'List your machines', returns: pageOf(MachineView) })
  list(@CurrentPerson() person: Person, @Query() query: PageQuery): Promise<Page<MachineView>> {
    return this.machines.list(person, query);
  }

  @Post()
  @Endpoint({ summary: 'Add a machine', returns: MachineView, status: 201, idempotent: true })
  create(
    @CurrentPerson() person: Person,
    @Body() input: CreateMachine,
    @IdempotencyKey() claim?: Claim,
  ): Promise<MachineView> {
    return this.machines.create(person, input, claim);
  }

  @Patch(':id')
  @Endpoint({ summary: 'Change a machine', returns: MachineView })
  update(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() patch: UpdateMachine,
  ): Promise<MachineView> {
    return this.machines.update(person, id, patch);
  }

  @Delete(':id')
  @Endpoint({ summary: 'Remove a machine' })
  delete(@CurrentPerson() person: Person, @PathId() id: string): Promise<void> {
    return this.machines.delete(person, id);
  }
}
