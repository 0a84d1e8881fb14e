import { Injectable } from '@nestjs/common';
import { findOwnBot, lockOwnBot } from '../../bots/registry/bot-lookup.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { hasMember, lockAsWriter } from '../../chat/conversations/conversation-access.js';
import { audit, auditChanges, initial } from '../../people/audit/audit.js';
import { PersonActor } from '../../platform/actor.js';
import { omit } from '../../platform/collections.js';
import { Queryable } from '../../platform/database/statement.js';
import { changesOf, Tx } from '../../platform/database/transaction.js';
import { ApiError, conflict, found, invalid } from '../../platform/errors.js';
import { Page, PageQuery, readPage } from '../../platform/paging.js';
import { databaseTime } from './database-time.js';
import { RoutineClock } from './routine-clock.js';
import { RoutinePrompts } from './routine-prompts.js';
import { Routine } from './routine.entity.js';
import { nextAfter } from './schedule.js';

const MOST_ROUTINES = 20;

export type NewRoutine = Pick<Routine, 'name' | 'conversationId' | 'prompt' | 'cron' | 'timeZone'> & {
  isActive: boolean;
};

export interface RoutineAddress {
  botId: string;
  id: string;
}

/** Locks the conversation, so that neither the owner nor the bot can leave it before the commit. */
async function requireBothIn(tx: Tx, owner: PersonActor, bot: Bot, conversationId: string): Promise<void> {
  await lockAsWriter(tx, owner, conversationId);
  if (!(await hasMember(tx, conversationId, bot.id)))
    throw invalid('conversationId', 'must be a conversation that the bot is in');
}

function requireSwitchedOn({ isActive }: Bot): void {
  if (!isActive) throw conflict('The bot is switched off, so its routines cannot run.');
}

/** Every change holds the bot's lock, which makes the changes to its routines take turns. */
@Injectable()
export class RoutinesService {
  constructor(
    private readonly clock: RoutineClock,
    private readonly prompts: RoutinePrompts,
  ) {}

  async list(db: Queryable, owner: PersonActor, botId: string, query: PageQuery): Promise<Page<Routine>> {
    await findOwnBot(db, owner, botId);
    return readPage(
      db.manager.createQueryBuilder(Routine, 'routine').where({ botId }),
      query,
      'oldest first',
    );
  }

  async read(db: Queryable, owner: PersonActor, address: RoutineAddress): Promise<Routine> {
    await findOwnBot(db, owner, address.botId);
    return found(await db.manager.findOneBy(Routine, address), 'routine');
  }

  async create(
    tx: Tx,
    owner: PersonActor,
    botId: string,
    { isActive, ...values }: NewRoutine,
  ): Promise<Routine> {
    const bot = await lockOwnBot(tx, owner, botId);
    if (isActive) requireSwitchedOn(bot);
    if ((await tx.manager.countBy(Routine, { botId })) >= MOST_ROUTINES)
      throw new ApiError('limit_reached', `A bot may have ${MOST_ROUTINES} routines. Delete one first.`);
    await requireBothIn(tx, owner, bot, values.conversationId);
    const nextRunAt = isActive ? nextAfter(values, await databaseTime(tx)) : null;
    const routine = await tx.insertLast(Routine, botId, { ...values, botId, nextRunAt, lastRunAt: null });
    this.clock.set(tx, routine);
    await audit(
      tx,
      owner,
      'routine.created',
      routine.id,
      initial({ ...omit(values, 'prompt'), botId, isActive }),
    );
    return routine;
  }

  async update(
    tx: Tx,
    owner: PersonActor,
    address: RoutineAddress,
    { isActive, ...patch }: Partial<NewRoutine>,
  ): Promise<Routine> {
    const bot = await lockOwnBot(tx, owner, address.botId);
    const seen = await this.read(tx, owner, address);
    if (isActive) requireSwitchedOn(bot);
    if (isActive || patch.conversationId)
      await requireBothIn(tx, owner, bot, patch.conversationId ?? seen.conversationId);
    const routine = found(await tx.lock(Routine, address), 'routine');

    const wasActive = routine.nextRunAt !== null;
    const changes = {
      ...(await tx.update(routine, patch)),
      ...changesOf({ isActive: wasActive }, { isActive }),
    };
    if (changes.cron || changes.timeZone || changes.isActive) {
      await tx.update(routine, {
        nextRunAt: (isActive ?? wasActive) ? nextAfter(routine, await databaseTime(tx)) : null,
      });
      this.clock.set(tx, routine);
    }
    if (wasActive && isActive === false) await this.prompts.withdraw(tx, seen);
    // A prompt belongs to its conversation, which administrators may not be in.
    if (changes.prompt) changes.prompt = { from: '(hidden)', to: '(changed)' };
    await auditChanges(tx, owner, 'routine.updated', routine.id, changes);
    return routine;
  }

  /** Fires a routine, even a paused one, and leaves its schedule as it is. */
  async runNow(tx: Tx, owner: PersonActor, address: RoutineAddress): Promise<Routine> {
    const bot = await lockOwnBot(tx, owner, address.botId);
    const routine = await this.read(tx, owner, address);
    requireSwitchedOn(bot);
    await requireBothIn(tx, owner, bot, routine.conversationId);
    await this.prompts.send(tx, bot, routine, await databaseTime(tx));
    await audit(tx, owner, 'routine.ran', routine.id);
    return routine;
  }

  async delete(tx: Tx, owner: PersonActor, address: RoutineAddress): Promise<void> {
    await lockOwnBot(tx, owner, address.botId);
    const routine = await this.read(tx, owner, address);
    await tx.manager.delete(Routine, { id: routine.id });
    await this.prompts.withdraw(tx, routine);
    await audit(tx, owner, 'routine.deleted', routine.id);
  }
}
