import { Delete, Get, Param, Post, Query } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { type Claim, IdempotencyKey } from '../../../platform/idempotency/idempotency.interceptor.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../../platform/paging.js';
import { TemplateView } from './template.dto.js';
import { TemplatesService } from './templates.service.js';

@PeopleController('', 'bot templates')
export class TemplatesController {
  constructor(private readonly templates: TemplatesService) {}

  @Get('bot-templates')
  @Endpoint({ summary: "List the starters and the organisation's shares", returns: pageOf(TemplateView) })
  list(@CurrentPerson() person: Person, @Query() query: PageQuery): Promise<Page<TemplateView>> {
    return this.templates.list(person, query);
  }

  @Post('bots/:id/template-shares')
  @Endpoint({
    summary: "Share a copy of a bot's profile",
    returns: TemplateView,
    status: 201,
    idempotent: true,
  })
  share(
    @CurrentPerson() person: Person,
    @PathId() id: string,
    @IdempotencyKey() claim?: Claim,
  ): Promise<TemplateView> {
    return this.templates.share(person, id, claim);
  }

  @Delete('bot-templates/:id')
  @Endpoint({ summary: 'Withdraw a share' })
  withdraw(@CurrentPerson() person: Person, @Param('id') id: string): Promise<void> {
    return this.templates.withdraw(person, id);
  }
}
