import { Body, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiBody, ApiParam } from '@nestjs/swagger';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { ApiError } from '../../platform/errors.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { type Claim, IdempotencyKey } from '../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { Page, pageOf } from '../../platform/paging.js';
import { BotQuery, BotView, CreateBot, UpdateBot } from './bot.dto.js';
import { BotsService } from './bots.service.js';

const CREATE_EXAMPLES = {
  template: { value: { from: 'template', templateId: 'inbox-triage' } },
  profile: {
    value: {
      from: 'profile',
      name: 'Release Notes',
      tier: 'fast',
      avatar: { shape: 'star', colour: 'amber' },
    },
  },
};

@PeopleController('bots', 'bots')
export class BotsController {
  constructor(private readonly bots: BotsService) {}

  @Get()
  @Endpoint({ summary: 'List your bots and the team bots', returns: pageOf(BotView) })
  list(@CurrentPerson() person: Person, @Query() query: BotQuery): Promise<Page<BotView>> {
    return this.bots.list(person, query);
  }

  @Post()
  @ApiBody({ type: CreateBot, examples: CREATE_EXAMPLES })
  @Endpoint({
    summary: 'Create a bot from a template or a profile',
    returns: BotView,
    status: 201,
    idempotent: true,
    errors: { 409: 'You own fifty bots already, or the idempotency key was used with another body.' },
  })
  create(
    @CurrentPerson() person: Person,
    @Body() input: CreateBot,
    @IdempotencyKey() claim?: Claim,
  ): Promise<BotView> {
    return this.bots.create(person, input, claim);
  }

  @Get(':id')
  @Endpoint({ summary: 'Read a bot', returns: BotView })
  read(@CurrentPerson() person: Person, @PathId() id: string): Promise<BotView> {
    return this.bots.read(person, id);
  }

  @Patch(':id')
  @Endpoint({ summary: 'Change a bot that you own', returns: BotView })
  update(@CurrentPerson() person: Person, @PathId() id: string, @Body() patch: UpdateBot): Promise<BotView> {
    return this.bots.update(person, id, patch);
  }

  @Delete(':id')
  @Endpoint({
    summary: 'Delete a bot that you own',
    description: 'Ends its token, streams, memberships and open runs. Its messages stay.',
    returns: BotView,
  })
  delete(@CurrentPerson() person: Person, @PathId() id: string): Promise<BotView> {
    return this.bots.delete(person, id);
  }

  @Post(':id/restore')
  @ApiParam({ name: 'id', type: String })
  @Endpoint({
    summary: 'Always refused: a delete is final',
    status: 405,
    errors: { 405: 'A bot cannot be restored.' },
  })
  restore(): never {
    throw new ApiError('not_supported', 'A deleted bot cannot be restored. Create a new one.');
  }
}
