import { Get, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { Database } from '../../platform/database/database.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { Page, pageOf } from '../../platform/paging.js';
import { messageViews } from '../messages/people/message-views.js';
import { MessageSearch } from './message-search.js';
import { FoundMessageView, SearchQuery } from './search.dto.js';

@PeopleController('search', 'messages')
export class SearchController {
  constructor(
    private readonly database: Database,
    private readonly messages: MessageSearch,
  ) {}

  @Get('messages')
  @Endpoint({
    summary: 'Search the messages of your conversations, newest first',
    returns: pageOf(FoundMessageView),
    errors: { 404: 'No such conversation.' },
  })
  async search(
    @CurrentPerson() person: Person,
    @Query() query: SearchQuery,
  ): Promise<Page<FoundMessageView>> {
    const { data, nextCursor } = await this.messages.search(this.database, { speaker: person }, query);
    const views = await messageViews(
      this.database,
      data.map(({ message }) => message),
    );
    return { data: views.map((view, index) => ({ ...view, excerpt: data[index]!.excerpt })), nextCursor };
  }
}
