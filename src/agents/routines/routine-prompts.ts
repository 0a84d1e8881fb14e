import { Injectable } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { EventLog } from '../../bots/events/event-log.js';
import { Bot } from '../../bots/registry/bot.entity.js';
import { Tx } from '../../platform/database/transaction.js';
import { HostedTriggers, RoutinePrompt } from '../hosting/triggers/hosted-triggers.js';
import { databaseTime } from './database-time.js';
import { Routine } from './routine.entity.js';

function promptOf({ botId, conversationId, prompt }: Routine): RoutinePrompt {
  return { botId, conversationId, prompt };
}

/** A queued prompt does not name its routine, so routines that ask a bot the same in one conversation look alike. */
function countActiveAlike(tx: Tx, routine: Routine): Promise<number> {
  return tx.manager.countBy(Routine, { ...promptOf(routine), nextRunAt: Not(IsNull()) });
}

/** Gets a routine's prompt to its bot. Every method expects the bot's lock, so no queued prompt starts meanwhile. */
@Injectable()
export class RoutinePrompts {
  constructor(
    private readonly events: EventLog,
    private readonly hosted: HostedTriggers,
  ) {}

  /** The conversation is locked too. */
  async send(tx: Tx, bot: Bot, routine: Routine, dueAt: Date): Promise<void> {
    const { id, name, prompt, conversationId } = routine;
    await tx.update(routine, { lastRunAt: await databaseTime(tx) });
    if (bot.deliveryMode === 'hosted') return this.hosted.queuePrompt(tx, promptOf(routine), bot.ownerUserId);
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

  /** Whether a hosted bot has yet to begin on an earlier prompt of this active routine. */
  async isWaiting(tx: Tx, routine: Routine): Promise<boolean> {
    const waiting = await this.hosted.countPrompts(tx, promptOf(routine));
    return waiting > 0 && waiting >= (await countActiveAlike(tx, routine));
  }

  /** Takes back what a hosted bot has not begun to answer. The routine is already paused or deleted. */
  async withdraw(tx: Tx, routine: Routine): Promise<void> {
    if ((await countActiveAlike(tx, routine)) === 0) await this.hosted.dropPrompts(tx, promptOf(routine));
  }
}
