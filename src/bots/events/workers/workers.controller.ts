import { Body, Delete, Put, Query } from '@nestjs/common';
import { Database } from '../../../platform/database/database.js';
import { Ok } from '../../../platform/http/dialect.js';
import { Endpoint } from '../../../platform/http/endpoint.js';
import { HangUp } from '../../../platform/http/hang-up.js';
import { BotController, CurrentBot } from '../../registry/access/bot-controller.js';
import type { BotCaller } from '../../registry/access/bot-tokens.js';
import { fromCursor } from '../cursor.js';
import { FinishEvents, LeaseAnswer, TakeLease, WorkerName } from './worker.dto.js';
import { WorkersService } from './workers.service.js';

@BotController('bot/events', 'events')
export class WorkersController {
  constructor(
    private readonly database: Database,
    private readonly workers: WorkersService,
  ) {}

  @Put('lease')
  @Endpoint({
    summary: 'Become, or stay, the one copy of the bot that works',
    description:
      'The lease lasts 10 seconds past the answer, or 2 past a hang-up. It binds only the copies that ask for it.',
    returns: LeaseAnswer,
  })
  async takeLease(
    @CurrentBot() bot: BotCaller,
    @Body() { worker_id: workerId, wait: waitSeconds }: TakeLease,
    @HangUp() hangUp: AbortSignal,
  ): Promise<LeaseAnswer> {
    const { isHolder, checkedAt } = await this.workers.takeLease(bot.id, { workerId, waitSeconds, hangUp });
    return { ok: true, is_holder: isHolder, checked_at: checkedAt };
  }

  @Delete('lease')
  @Endpoint({ summary: 'Hand the work to a copy that stands by', returns: Ok })
  async releaseLease(@CurrentBot() bot: BotCaller, @Query() { worker_id }: WorkerName): Promise<Ok> {
    await this.workers.releaseLease(bot.id, worker_id);
    return { ok: true };
  }

  @Put('finished')
  @Endpoint({
    summary: 'Mark events as finished, in any order',
    description:
      'A poll with `unfinished=true` leaves them out. The remembered cursor moves up to the first unfinished event.',
    returns: Ok,
  })
  async finish(@CurrentBot() bot: BotCaller, @Body() input: FinishEvents): Promise<Ok> {
    const cursors = input.cursors.flatMap((cursor) => fromCursor(bot.id, cursor) ?? []);
    await this.database.transaction((tx) => this.workers.finish(tx, bot.id, cursors));
    return { ok: true };
  }
}
