import { Post } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { Person } from '../../people/identity/access/person.js';
import { AdminOnly } from '../../people/identity/access/scope.guard.js';
import { userView, UserView } from '../../people/identity/users/user.dto.js';
import { Database } from '../../platform/database/database.js';
import { Endpoint } from '../../platform/http/endpoint.js';
import { PathId } from '../../platform/input/input.pipe.js';
import { ErasureService } from './erasure.service.js';

@PeopleController('users', 'people')
export class ErasureController {
  constructor(
    private readonly database: Database,
    private readonly erasure: ErasureService,
  ) {}

  @Post(':id/erase')
  @AdminOnly()
  @Endpoint({
    summary: 'Erase a deactivated person for good (admin)',
    description:
      'Their name and email go at once. Their messages and files follow, and then `erasure` is `done`.',
    returns: UserView,
    errors: { 409: 'The person is not deactivated.' },
  })
  async erase(@CurrentPerson() admin: Person, @PathId() id: string): Promise<UserView> {
    return userView(await this.database.transaction((tx) => this.erasure.erase(tx, admin, id)));
  }
}
