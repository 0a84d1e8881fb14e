import { Injectable } from '@nestjs/common';
import { TOKEN_ENDED } from '../registry/access/bot-token.guard.js';
import { BotCaller } from '../registry/access/bot-tokens.js';
import { Database } from '../../platform/database/database.js';
import { newId } from '../../platform/database/row.js';
import { ApiError } from '../../platform/errors.js';
import { Cursor, fromCursor, toCursor } from './cursor.js';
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
    const after = fromCursor(bot.id, cursor);
    return this.watchers.longPoll(bot, wait, hangUp, async (watch) => {
      const answer = await this.read(watch, after, limit);
      return { answer, hasNews: answer.events.length > 0 || answer.events_lost === true };
    });
  }

  private async read(watch: Watch, after: Cursor | undefined, limit: number): Promise<PollAnswer> {
    const { id: botId, tokenHash } = watch.bot;
    const rows = await this.database.run(POLL, [botId, tokenHash, after?.seq, after?.eventId, limit]);
    if (!rows[0]) throw new ApiError('unauthorized', TOKEN_ENDED);
    const { lastSeq, lastEventId, isLost } = rows[0];
    watch.seenSeq = lastSeq;

    const { events, hasMore } = eventsOf(rows);
    const last = hasMore ? events.at(-1) : undefined;
    // When the log's last event has been pruned, any id of this moment marks the time just as well.
    const endOfLog = { seq: lastSeq, eventId: lastEventId ?? (lastSeq > 0 ? newId() : undefined) };
    return {
      ok: true,
      events: events.map(({ id, type, createdAt, data }) => ({
        event_id: id,
        event_type: type,
        created_at: createdAt,
        payload_json: data,
      })),
      next_cursor: toCursor(botId, last ? { seq: last.seq, eventId: last.id } : endOfLog),
      has_more: hasMore,
      ...(isLost && { events_lost: true }),
    };
  }
}
