import { Injectable } from '@nestjs/common';
import { LessThanOrEqual } from 'typeorm';
import { EventLog } from '../../bots/events/event-log.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { lockConversation } from '../../chat/conversations/conversation-access.js';
import { Hooks } from '../../hooks/hooks.js';
import { Database } from '../../platform/database/database.js';
import { prepared } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { found } from '../../platform/errors.js';
import { LeasedWork } from '../../platform/leased-work/leased-work.js';
import { WorkKind } from '../../platform/leased-work/work-kind.js';
import { HostedTriggers } from '../hosting/triggers/hosted-triggers.js';
import { Routine } from './routine.entity.js';
import { latestDue, nextAfter } from './schedule.js';

const NOW = prepared<{ now: Date }>('routine-time', 'SELECT clock_timestamp() AS now');

/** Nodes' clocks differ, and it is the database's that makes a lane due. */
export async function databaseTime(tx: Tx): Promise<Date> {
  return (await tx.run(NOW, []))[0]!.now;
}

/** Fires routines. Firing and moving on to the next due time commit together, so each due time fires once. */
@Injectable()
export class RoutineClock {
  private readonly lanes: WorkKind;

  constructor(
    database: Database,
    work: LeasedWork,
    private readonly events: EventLog,
    private readonly hosted: HostedTriggers,
    hooks: Hooks,
  ) {
    this.lanes = work.define('routine', {
      takeTurn: ({ key }) => database.transaction((tx) => this.fireIfDue(tx, key)),
      lanesPerNode: 4,
    });
    hooks.on('backupRestored', 'routines', (tx) => this.skipMissed(tx));
  }

  set(tx: Tx, { id, botId, nextRunAt }: Routine): void {
    if (nextRunAt) this.lanes.wake(tx, { key: id, owner: botId, at: nextRunAt });
  }

  /** The bot, the conversation and the routine are locked. */
  async fire(tx: Tx, bot: Bot, routine: Routine, dueAt: Date): Promise<void> {
    const { id, name, prompt, conversationId } = routine;
    await tx.update(routine, { lastRunAt: await databaseTime(tx) });
    if (bot.deliveryMode === 'hosted')
      return this.hosted.prompt(tx, {
        botId: bot.id,
        conversationId,
        requesterId: bot.ownerUserId,
        text: prompt,
      });
    const data = {
      routine_id: id,
      name,
      prompt,
      conversation_id: conversationId,
      user_id: bot.ownerUserId,
      due_at: dueAt,
    };
    this.events.record(tx, { type: 'ROUTINE_DUE', conversationId, actorId: bot.ownerUserId, data }, [bot.id]);
  }

  /** Their lanes are due, and each one's turn then finds the new time. */
  private async skipMissed(tx: Tx): Promise<void> {
    const now = await databaseTime(tx);
    for (const routine of await tx.manager.findBy(Routine, { nextRunAt: LessThanOrEqual(now) }))
      await tx.update(routine, { nextRunAt: nextAfter(routine, now) });
  }

  private async fireIfDue(tx: Tx, id: string): Promise<Date | null> {
    const seen = await tx.manager.findOneBy(Routine, { id });
    if (!seen) return null;
    const bot = found(await tx.lock(Bot, { id: seen.botId }), 'bot');
    await lockConversation(tx, seen.conversationId);
    const routine = await tx.lock(Routine, { id });
    if (!routine?.nextRunAt) return null;

    const now = await databaseTime(tx);
    if (routine.nextRunAt <= now && routine.conversationId === seen.conversationId) {
      await this.fire(tx, bot, routine, latestDue(routine, routine.nextRunAt, now));
      await tx.update(routine, { nextRunAt: nextAfter(routine, now) });
    }
    return routine.nextRunAt;
  }
}
