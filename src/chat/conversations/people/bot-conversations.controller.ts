import { Delete, Get, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { Database } from '../../../platform/database/database.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../../platform/paging.js';
import { BotConversationsService } from '../bot-conversations.service.js';
import { BotConversationView, botConversationViews } from './bot-conversation.dto.js';

@PeopleController('bots/:id/conversations', 'conversations')
export class BotConversationsController {
  constructor(
    private readonly database: Database,
    private readonly conversations: BotConversationsService,
  ) {}

  @Get()
  @Endpoint({
    summary: 'List the channels and DMs that your bot is in',
    returns: pageOf(BotConversationView),
  })
  async list(
    @CurrentPerson() owner: Person,
    @PathId() botId: string,
    @Query() query: PageQuery,
  ): Promise<Page<BotConversationView>> {
    const page = await this.conversations.list(this.database, owner, botId, query);
    return {
      ...page,
      data: await botConversationViews(this.database, { botId, ownerId: owner.id }, page.data),
    };
  }

  @Delete(':conversationId')
  @Endpoint({ summary: 'Take your bot out of any channel or DM' })
  takeOut(
    @CurrentPerson() owner: Person,
    @PathId() botId: string,
    @PathId('conversationId') conversationId: string,
  ): Promise<void> {
    return this.database.transaction((tx) =>
      this.conversations.takeOut(tx, owner, { botId, conversationId }),
    );
  }
}
