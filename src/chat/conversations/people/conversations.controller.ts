import { Body, Get, Patch, Post, Put, Query, Res } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import type { Response } from 'express';
import { ConversationView, CreateConversation, MarkRead, RenameConversation } from './conversation.dto.js';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { PLACEHOLDER_ID } from '../../../platform/http/request-examples.js';
import { type Claim, IdempotencyKey } from '../../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../../platform/paging.js';
import { ConversationListService } from './conversation-list.service.js';

const OPEN_EXAMPLES = {
  channel: { value: { type: 'channel', name: 'releases', visibility: 'public' } },
  dm: { description: 'Put in an id from `GET /api/v1/bots`.', value: { type: 'dm', botId: PLACEHOLDER_ID } },
};

@PeopleController('conversations', 'conversations')
export class ConversationsController {
  constructor(private readonly conversations: ConversationListService) {}

  @Get()
  @Endpoint({ summary: 'List your conversations and the public channels', returns: pageOf(ConversationView) })
  list(@CurrentPerson() person: Person, @Query() query: PageQuery): Promise<Page<ConversationView>> {
    return this.conversations.list(person, query);
  }

  @Post()
  @ApiBody({ type: CreateConversation, examples: OPEN_EXAMPLES })
  @Endpoint({
    summary: 'Make a channel, or open a DM',
    returns: ConversationView,
    status: 201,
    also: { 200: 'The DM exists already.' },
    idempotent: true,
    errors: { 404: 'No such bot or person.' },
  })
  async open(
    @CurrentPerson() person: Person,
    @Body() input: CreateConversation,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() claim?: Claim,
  ): Promise<ConversationView> {
    const { view, isNew } = await this.conversations.open(person, input, claim);
    response.status(isNew ? 201 : 200);
    return view;
  }

  @Get(':id')
  @Endpoint({ summary: 'Read a conversation', returns: ConversationView })
  read(@CurrentPerson() person: Person, @PathId() id: string): Promise<ConversationView> {
    return this.conversations.read(person, id);
  }

  @Patch(':id')
  @Endpoint({ summary: 'Rename a channel that you are in', returns: ConversationView })
  rename(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() { name }: RenameConversation,
  ): Promise<ConversationView> {
    return this.conversations.rename(person, id, name);
  }

  @Put(':id/read')
  @Endpoint({ summary: 'Say how far you have read', returns: ConversationView })
  markRead(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @Body() { msgIndex }: MarkRead,
  ): Promise<ConversationView> {
    return this.conversations.markRead(person, id, msgIndex);
  }
}
