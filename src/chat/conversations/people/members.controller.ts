import { Body, Delete, Get, Post, Query, Res } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import type { Response } from 'express';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { PLACEHOLDER_ID } from '../../../platform/http/request-examples.js';
import { type Claim, IdempotencyKey } from '../../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../../platform/paging.js';
import { MemberView, NamedParticipant } from './conversation.dto.js';
import { MembersService } from '../members.service.js';

const ADD_EXAMPLES = {
  person: { description: 'Put in an id from `GET /api/v1/users`.', value: { userId: PLACEHOLDER_ID } },
  bot: { description: 'Put in an id from `GET /api/v1/bots`.', value: { botId: PLACEHOLDER_ID } },
};

@PeopleController('conversations/:id/members', 'conversations')
export class MembersController {
  constructor(private readonly members: MembersService) {}

  @Get()
  @Endpoint({ summary: "List a conversation's members", returns: pageOf(MemberView) })
  list(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Query() query: PageQuery,
  ): Promise<Page<MemberView>> {
    return this.members.list(person, id, query);
  }

  @Post()
  @ApiBody({ type: NamedParticipant, examples: ADD_EXAMPLES })
  @Endpoint({
    summary: 'Join a public channel, or add a person or a bot to one of yours',
    returns: MemberView,
    status: 201,
    also: { 200: 'A member already.' },
    idempotent: true,
  })
  async add(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() named: NamedParticipant,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() claim?: Claim,
  ): Promise<MemberView | undefined> {
    const { member, isNew } = await this.members.add(person, id, named, claim);
    response.status(isNew ? 201 : 200);
    return member;
  }

  @Delete(':memberId')
  @Endpoint({ summary: 'Leave a channel, or remove a member' })
  remove(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @PathId('memberId') memberId: string,
  ): Promise<void> {
    return this.members.remove(person, id, memberId);
  }
}
