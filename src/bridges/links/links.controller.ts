import { Delete, Get, Post, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person, PersonCaller } from '../../people/identity/access/person.js';
import { Database } from '../../platform/database/database.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { mapPage, Page, pageOf, PageQuery } from '../../platform/paging.js';
import { SafetyCall } from '../../platform/throttling/caller-throttler.guard.js';
import { AccountLinkView, accountLinkView, NewLinkCode } from '../bridge.dto.js';
import { AccountLinksService } from './links.service.js';

@PeopleController('me', 'linked accounts')
export class LinksController {
  constructor(
    private readonly database: Database,
    private readonly links: AccountLinksService,
  ) {}

  @Post('link-codes')
  @Endpoint({
    summary: 'Make a code that links a Slack or Telegram account to you',
    description:
      'It works once, for ten minutes. Send it to a bridged bot in a Slack DM, or as `/start CODE` in Telegram. ' +
      'A link whose code was made with an API key ends with that key.',
    returns: NewLinkCode,
    status: 201,
  })
  makeCode(@CurrentPerson() person: PersonCaller): Promise<NewLinkCode> {
    return this.database.transaction((tx) => this.links.makeCode(tx, person));
  }

  @Get('links')
  @Endpoint({ summary: 'List your linked Slack and Telegram accounts', returns: pageOf(AccountLinkView) })
  async list(@CurrentPerson() person: Person, @Query() query: PageQuery): Promise<Page<AccountLinkView>> {
    return mapPage(await this.links.list(this.database, person, query), accountLinkView);
  }

  @Delete('links/:id')
  @SafetyCall()
  @Endpoint({ summary: 'End the link to one of your accounts' })
  end(@CurrentPerson() person: Person, @PathId() id: string): Promise<void> {
    return this.database.transaction((tx) => this.links.end(tx, person, id));
  }
}
