import { Injectable } from '@nestjs/common';
import { findAnyBot, findOwnBot } from '../../../bots/registry/bot-lookup.js';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { requireMember } from '../../../chat/conversations/conversation-access.js';
import { personSpeaker } from '../../../chat/conversations/speaker.js';
import { Person } from '../../../people/identity/access/person.js';
import { Database } from '../../../platform/database/database.js';
import { Queryable } from '../../../platform/database/statement.js';
import { found } from '../../../platform/errors.js';
import { mapPage, Page, PageQuery, readPage } from '../../../platform/paging.js';
import { AgentRun } from '../agent-run.entity.js';
import { RunLifecycle } from '../run-lifecycle.js';
import { lockRun } from '../run-lookup.js';
import { RunView, runView } from './run.dto.js';

/** A run is open to the people in its conversation, and to its bot's owner. */
async function findRun(db: Queryable, person: Person, id: string): Promise<AgentRun> {
  const run = found(await db.manager.findOneBy(AgentRun, { id }), 'run');
  const isOwner = await db.manager.existsBy(Bot, { id: run.botId, ownerUserId: person.userId });
  if (!isOwner) await requireMember(db, personSpeaker(person), run.conversationId, 'run');
  return run;
}

@Injectable()
export class RunsService {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: RunLifecycle,
  ) {}

  async read(person: Person, id: string): Promise<RunView> {
    return runView(await findRun(this.database, person, id));
  }

  stop(person: Person, id: string): Promise<RunView> {
    return this.database.transaction(async (tx) => {
      const locked = await lockRun(tx, await findRun(tx, person, id));
      if (locked.run.status !== 'cancelled')
        await this.lifecycle.stop(tx, locked, { status: 'cancelled', errorCode: '', actorId: person.userId });
      return runView(locked.run);
    });
  }

  async listAsOwner(person: Person, botId: string, query: PageQuery): Promise<Page<RunView>> {
    return this.list(await findOwnBot(this.database, person, botId), query);
  }

  async listAsAdmin(admin: Person, botId: string, query: PageQuery): Promise<Page<RunView>> {
    return this.list(await findAnyBot(this.database, admin, botId), query);
  }

  private async list({ id: botId }: Bot, query: PageQuery): Promise<Page<RunView>> {
    const rows = this.database.manager.createQueryBuilder(AgentRun, 'run').where({ botId });
    return mapPage(await readPage(rows, query, 'newest first'), runView);
  }
}
