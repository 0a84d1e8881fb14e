import { Get } from '@nestjs/common';
import { CurrentPerson, PeopleController } from '../../../people/identity/access/people-controller.js';
import type { Person } from '../../../people/identity/access/person.js';
import { Database } from '../../../platform/database/database.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { PathId } from '../../../platform/input/input.pipe.js';
import { findVisibleBot } from '../../registry/bot-lookup.js';
import { Listeners } from './listeners.js';
import { ListeningView } from './listening.dto.js';

@PeopleController('bots/:id/listening', 'bot tokens and delivery')
export class ListeningController {
  constructor(
    private readonly database: Database,
    private readonly listeners: Listeners,
  ) {}

  @Get()
  @Endpoint({ summary: 'Whether a program is listening for the bot', returns: ListeningView })
  async read(@CurrentPerson() person: Person, @PathId() id: string): Promise<ListeningView> {
    const [listening] = await this.listeners.of([await findVisibleBot(this.database, person, id)]);
    return listening!;
  }
}
