import { Get, Query } from '@nestjs/common';
import { BotsService } from '../../../bots/registry/bots.service.js';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { Database } from '../../../platform/database/database.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { Page, pageOf, PageQuery } from '../../../platform/paging.js';
import { Contact, loadContacts } from './contacts.js';

/** The fields of `GET /bots` are fixed by Botseon's API, and say nothing of whether a bot is switched on. */
@PeopleController('bot-contacts', 'conversations')
export class BotContactsController {
  constructor(
    private readonly database: Database,
    private readonly bots: BotsService,
  ) {}

  @Get()
  @Endpoint({
    summary: 'List the bots that you can write to, with their owners and states',
    returns: pageOf(Contact),
  })
  async list(@CurrentPerson() person: Person, @Query() query: PageQuery): Promise<Page<Contact>> {
    const page = await this.bots.list(this.database, person, { ...query, includeDeleted: false });
    const ids = page.data.map(({ id }) => id);
    return { ...page, data: ids.map(await loadContacts(this.database, ids)) };
  }
}
