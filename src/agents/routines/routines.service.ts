import { Injectable } from '@nestjs/common';
import { SelectQueryBuilder } from 'typeorm';
import {
  BotPartAddress,
  findMaintainedBot,
  lockMaintainedBot,
  mayMaintain,
} from '../../bots/registry/bot-lookup.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { authorIdsOf, authorshipAfter } from '../../bots/registry/revisions/authorship.js';
import { hasMember, isSeenSql, lockAsWriter } from '../../chat/conversations/conversation-access.js';
import { Conversation } from '../../chat/conversations/conversation.entity.js';
import { audit, auditChanges, initial } from '../../people/audit/audit.js';
import { PersonActor } from '../../platform/actor.js';
import { omit } from '../../platform/collections.js';
import { Queryable } from '../../platform/database/statement.js';
import { Changes, changesOf, Tx } from '../../platform/database/transaction.js';
import { ApiError, conflict, found, invalid } from '../../platform/errors.js';
import { Page, PageQuery, readPage } from '../../platform/paging.js';
import { RoutineClock } from './routine-clock.js';
import { databaseTime, RoutinePrompts } from './routine-prompts.js';
import { Routine } from './routine.entity.js';
import { nextAfter } from './schedule.js';

const MOST_ROUTINES = 20;

export type NewRoutine = Pick<Routine, 'name' | 'conversationId' | 'prompt' | 'cron' | 'timeZone'> & {
  isActive: boolean;
};

/** Locks the conversation, so that neither the person nor the bot can leave it before the commit. */
async function requireBothIn(tx: Tx, person: PersonActor, bot: Bot, conversationId: string): Promise<void> {
  await lockAsWriter(tx, person, conversationId);
  if (!(await hasMember(tx, conversationId, bot.id)))
    throw invalid('conversationId', 'must be a conversation that the bot is in');
}

function requireSwitchedOn({ isActive }: Bot): void {
  if (!isActive) throw conflict('The bot is switched off, so its routines cannot run.');
}

/** A prompt belongs to its conversation, so a maintainer sees only the routines of those that they can read. */
function routinesSeenBy(db: Queryable, person: PersonActor, bot: Bot): SelectQueryBuilder<Routine> {
  const routines = db.manager.createQueryBuilder(Routine, 'routine').where({ botId: bot.id });
  if (bot.ownerUserId === person.id) return routines;
  return routines
    .innerJoin(Conversation, 'conversation', 'conversation.id = routine.conversationId')
    .andWhere(isSeenSql(':readerId'), { readerId: person.id });
}

/**
 * For whom a routine runs once a person has changed, resumed or fired it. It is for that person, so that nobody sets off
 * work with another's rights. But the owner lends no rights to the words of a maintainer who can still run them.
 */
async function runnerOf(tx: Tx, person: PersonActor, bot: Bot, routine: Routine): Promise<string> {
  const { userId, authorship, conversationId } = routine;
  const staysTheirs =
    person.id === bot.ownerUserId &&
    authorIdsOf(authorship).some((id) => id !== person.id) &&
    mayMaintain(bot, userId) &&
    (await hasMember(tx, conversationId, userId));
  return staysTheirs ? userId : person.id;
}

/** Every change holds the bot's lock, which makes the changes to its routines take turns. */
@Injectable()
export class RoutinesService {
  constructor(
    private readonly clock: RoutineClock,
    private readonly prompts: RoutinePrompts,
  ) {}

  async list(db: Queryable, person: PersonActor, botId: string, query: PageQuery): Promise<Page<Routine>> {
    const bot = await findMaintainedBot(db, person, botId);
    return readPage(routinesSeenBy(db, person, bot), query, 'oldest first');
  }

  async read(db: Queryable, person: PersonActor, { botId, id }: BotPartAddress): Promise<Routine> {
    const bot = await findMaintainedBot(db, person, botId);
    return found(await routinesSeenBy(db, person, bot).andWhere({ id }).getOne(), 'routine');
  }

  async create(
    tx: Tx,
    person: PersonActor,
    botId: string,
    { isActive, ...values }: NewRoutine,
  ): Promise<Routine> {
    const bot = await lockMaintainedBot(tx, person, botId);
    if (isActive) requireSwitchedOn(bot);
    if ((await tx.manager.countBy(Routine, { botId })) >= MOST_ROUTINES)
      throw new ApiError('limit_reached', `A bot may have ${MOST_ROUTINES} routines. Delete one first.`);
    await requireBothIn(tx, person, bot, values.conversationId);
    const nextRunAt = isActive ? nextAfter(values, await databaseTime(tx)) : null;
    const authorship = authorshipAfter(person.id, { name: values.name, prompt: values.prompt });
    const written = { ...values, userId: person.id, authorship };
    const routine = await tx.insertLast(Routine, botId, { ...written, botId, nextRunAt, lastRunAt: null });
    this.clock.set(tx, routine);
    await audit(
      tx,
      person,
      'routine.created',
      routine.id,
      initial({ ...omit(values, 'prompt'), botId, isActive }),
    );
    return routine;
  }

  async update(
    tx: Tx,
    person: PersonActor,
    address: BotPartAddress,
    { isActive, ...patch }: Partial<NewRoutine>,
  ): Promise<Routine> {
    const bot = await lockMaintainedBot(tx, person, address.botId);
    const seen = await this.read(tx, person, address);
    if (isActive) requireSwitchedOn(bot);
    const isEdited = Object.keys(changesOf(seen, patch)).length > 0;
    // A maintainer's edit makes the routine theirs.
    if (isActive || patch.conversationId || (isEdited && person.id !== bot.ownerUserId))
      await requireBothIn(tx, person, bot, patch.conversationId ?? seen.conversationId);
    const routine = found(await tx.lock(Routine, address), 'routine');

    const wasActive = routine.nextRunAt !== null;
    const changes = {
      ...(await tx.update(routine, patch)),
      ...changesOf({ isActive: wasActive }, { isActive }),
    };
    if (isEdited || changes.isActive?.to)
      Object.assign(changes, await this.attribute(tx, person, bot, routine, seen));
    if (changes.cron || changes.timeZone || changes.isActive) {
      await tx.update(routine, {
        nextRunAt: (isActive ?? wasActive) ? nextAfter(routine, await databaseTime(tx)) : null,
      });
      this.clock.set(tx, routine);
    }
    if (wasActive && isActive === false) await this.prompts.withdraw(tx, seen);
    // A prompt belongs to its conversation, which administrators may not be in.
    if (changes.prompt) changes.prompt = { from: '(hidden)', to: '(changed)' };
    await auditChanges(tx, person, 'routine.updated', routine.id, changes);
    return routine;
  }

  /** Fires a routine, even a paused one, and leaves its schedule as it is. */
  async runNow(tx: Tx, person: PersonActor, address: BotPartAddress): Promise<Routine> {
    const bot = await lockMaintainedBot(tx, person, address.botId);
    const routine = await this.read(tx, person, address);
    requireSwitchedOn(bot);
    await requireBothIn(tx, person, bot, routine.conversationId);
    await this.prompts.send(
      tx,
      bot,
      routine,
      await databaseTime(tx),
      await runnerOf(tx, person, bot, routine),
    );
    await audit(tx, person, 'routine.ran', routine.id);
    return routine;
  }

  async delete(tx: Tx, person: PersonActor, address: BotPartAddress): Promise<void> {
    await lockMaintainedBot(tx, person, address.botId);
    const routine = await this.read(tx, person, address);
    await tx.manager.delete(Routine, { id: routine.id });
    await this.prompts.withdraw(tx, routine);
    await audit(tx, person, 'routine.deleted', routine.id);
  }

  /** Notes who wrote a routine that has just been changed, and for whom it now runs. */
  private async attribute(
    tx: Tx,
    person: PersonActor,
    bot: Bot,
    routine: Routine,
    was: Routine,
  ): Promise<Changes> {
    const { name, prompt } = routine;
    const authorship = authorshipAfter(
      person.id,
      { name, prompt },
      { texts: was, authorship: was.authorship },
    );
    await tx.update(routine, { authorship });
    return tx.update(routine, { userId: await runnerOf(tx, person, bot, routine) });
  }
}
