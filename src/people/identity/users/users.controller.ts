import { Body, Get, Patch, Post, Query } from '@nestjs/common';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { Page, pageOf, PageQuery } from '../../../platform/paging.js';
import { CurrentPerson, PeopleController } from '../access/people-controller.js';
import type { Person } from '../access/person.js';
import { AdminOnly } from '../access/scope.guard.js';
import { InviteLink } from '../sign-in/sign-in.dto.js';
import { CreateUser, InvitedUser, Me, UpdateUser, UserView } from './user.dto.js';
import { UsersService } from './users.service.js';

@PeopleController('', 'people')
export class UsersController {
  constructor(private readonly users: UsersService) {}

  @Get('me')
  @Endpoint({ summary: 'Who the credential belongs to', returns: Me })
  me(@CurrentPerson() person: Person): Promise<Me> {
    return this.users.me(person.userId, person.scope);
  }

  @Get('users')
  @Endpoint({ summary: "List the organisation's people", returns: pageOf(UserView) })
  list(@CurrentPerson() person: Person, @Query() query: PageQuery): Promise<Page<UserView>> {
    return this.users.list(person, query);
  }

  @Post('users')
  @AdminOnly()
  @Endpoint({
    summary: 'Add a person (admin)',
    returns: InvitedUser,
    status: 201,
    errors: { 409: 'The email is taken.' },
  })
  create(@CurrentPerson() admin: Person, @Body() input: CreateUser): Promise<InvitedUser> {
    return this.users.create(admin, input);
  }

  @Patch('users/:id')
  @AdminOnly()
  @Endpoint({
    summary: 'Change or deactivate a person (admin)',
    description:
      'Deactivating ends their keys, invites, sign-ins and streams for good, and disables their bots.',
    returns: UserView,
    errors: { 409: 'This is the last administrator.' },
  })
  update(@CurrentPerson() admin: Person, @PathId() id: string, @Body() patch: UpdateUser): Promise<UserView> {
    return this.users.update(admin, id, patch);
  }

  @Post('users/:id/invite')
  @AdminOnly()
  @Endpoint({
    summary: 'Make a new sign-in link, which also resets a password (admin)',
    returns: InviteLink,
    status: 201,
    errors: { 409: 'The person is deactivated.' },
  })
  invite(@CurrentPerson() admin: Person, @PathId() id: string): Promise<InviteLink> {
    return this.users.invite(admin, id);
  }
}
