import { Body, Delete, Get, Post, Query } from '@nestjs/common';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../../platform/paging.js';
import { CurrentPerson, PeopleController } from '../access/people-controller.js';
import type { Person } from '../access/person.js';
import { ApiKeyView, CreateApiKey, NewApiKey } from './api-key.dto.js';
import { ApiKeysService } from './api-keys.service.js';

@PeopleController('api-keys', 'API keys')
export class ApiKeysController {
  constructor(private readonly apiKeys: ApiKeysService) {}

  @Get()
  @Endpoint({ summary: "List your keys, or everyone's with the admin scope", returns: pageOf(ApiKeyView) })
  list(@CurrentPerson() person: Person, @Query() query: PageQuery): Promise<Page<ApiKeyView>> {
    return this.apiKeys.list(person, query);
  }

  @Post()
  @Endpoint({
    summary: 'Make an API key',
    returns: NewApiKey,
    status: 201,
    errors: { 404: 'No such active person.' },
  })
  create(@CurrentPerson() person: Person, @Body() input: CreateApiKey): Promise<NewApiKey> {
    return this.apiKeys.create(person, input);
  }

  @Delete(':id')
  @Endpoint({ summary: 'Revoke an API key' })
  revoke(@CurrentPerson() person: Person, @PathId() id: string): Promise<void> {
    return this.apiKeys.revoke(person, id);
  }
}
