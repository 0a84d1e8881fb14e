import { Injectable } from '@nestjs/common';
import { TOKEN_ENDED } from '../registry/access/bot-token.guard.js';
import { BotCaller } from '../registry/access/bot-tokens.js';
import { Database } from '../../platform/database/database.js';
import { ApiError } from '../../platform/errors.js';
import { foreignCursor, fromCursor, toCursor } from './cursor.js';
import { eventsOf, POLL } from './event-reading.sql.js';
import { EventWatchers, Watch } from './event-watchers.js';
import { PollAnswer, PollQuery } from './event.dto.js';

@Injectable()
export class PollingService {
  constructor(
    private readonly database: Database,
    private readonly watchers: EventWatchers,
  ) {}

  poll(bot: BotCaller, { cursor, limit, wait }: PollQuery, hangUp: AbortSignal): Promise<PollAnswer> {
    const cursorSeq = fromCursor(bot.id, cursor);
    return this.watchers.longPoll(bot, wait, hangUp, async (watch) => {
      const answer = await this.read(watch, cursorSeq, limit);
      return { answer, hasNews: answer.events.length > 0 || answer.events_lost === true };
    });
  }

  private async read(watch: Watch, cursorSeq: number | null, limit: number): Promise<PollAnswer> {
    const { id: botId, tokenHash } = watch.bot;
    const rows = await this.database.run(POLL, [botId, tokenHash, cursorSeq, limit + 1]);
    if (!rows[0]) throw new ApiError('unauthorized', TOKEN_ENDED);
    const { lastSeq, afterSeq, oldestSeq } = rows[0];
    if (cursorSeq !== null && cursorSeq > lastSeq) throw foreignCursor();
    watch.seenSeq = lastSeq;

    const events = eventsOf(rows).slice(0, limit);
    const hasMore = rows.length > limit;
    // Numbers have no gaps, so a missing one was pruned.
    const isLost = afterSeq !== null && afterSeq + 1 < (oldestSeq ?? lastSeq + 1);
    return {
      ok: true,
      events: events.map(({ id, type, createdAt, data }) => ({
        event_id: id,
        event_type: type,
        created_at: createdAt,
        payload_json: data,
      })),
      next_cursor: toCursor(botId, (hasMore && events.at(-1)?.seq) || lastSeq),
      has_more: hasMore,
      ...(isLost && { events_lost: true }),
    };
  }
}
