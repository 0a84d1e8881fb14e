import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { TOKEN_ENDED } from '../../bots/registry/access/bot-token.guard.js';
import { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { foreignCursor, fromCursor, toCursor } from '../../bots/events/cursor.js';
import { eventsOf, OPEN_STREAM, READ_STREAM } from '../../bots/events/event-reading.sql.js';
import { EventWatchers, Watch } from '../../bots/events/event-watchers.js';
import { Settings } from '../../platform/config/settings.js';
import { Database } from '../../platform/database/database.js';
import { ApiError } from '../../platform/errors.js';
import { Shutdown } from '../../platform/lifecycle/shutdown.js';
import { Log } from '../../platform/log.js';
import { SseChannel } from './sse-channel.js';

const FRAMES_PER_READ = 25;

/** Streams the messages in a bot's DMs from its event log. */
@Injectable()
export class BotStreamService {
  constructor(
    private readonly database: Database,
    private readonly watchers: EventWatchers,
    private readonly settings: Settings,
    private readonly shutdown: Shutdown,
    private readonly log: Log,
  ) {}

  async open(bot: BotCaller, cursor: string | undefined, response: Response): Promise<void> {
    const cursorSeq = fromCursor(bot.id, cursor);
    const { generation, backlogAfterSeq } = await this.database.transaction(async (tx) => {
      const [opened] = await tx.run(OPEN_STREAM, [bot.id, bot.tokenHash, cursorSeq]);
      if (!opened) throw new ApiError('unauthorized', TOKEN_ENDED);
      if (opened.generation === null) throw foreignCursor();
      // The stream before wakes, finds itself replaced, and ends.
      this.watchers.wakeAfterCommit(tx, 'stream', [bot.id]);
      return { ...opened, generation: opened.generation };
    });
    const channel = new SseChannel(response, this.settings.streamPingSeconds);
    void this.watchers
      .during(bot, 'stream', (watch) => this.follow(watch, channel, generation, cursorSeq ?? backlogAfterSeq))
      .catch((error: unknown) => this.log.warn("A bot's stream ended early", error, { botId: bot.id }))
      .finally(() => channel.close());
  }

  private async follow(
    watch: Watch,
    channel: SseChannel,
    generation: number,
    startSeq: number,
  ): Promise<void> {
    watch.streamGeneration = generation;
    channel.onClose(watch.bell.ring);
    let afterSeq = startSeq;
    while (channel.isOpen && !this.shutdown.begun) {
      const sent = await this.sendNext(watch, channel, afterSeq);
      if (!sent) return;
      afterSeq = sent.afterSeq;
      await channel.drained();
      if (!sent.hasMore) await watch.bell.wait();
    }
  }

  /** Answers nothing once the token has ended or another stream has taken over. */
  private async sendNext(
    watch: Watch,
    channel: SseChannel,
    afterSeq: number,
  ): Promise<{ afterSeq: number; hasMore: boolean } | undefined> {
    const { id: botId, tokenHash } = watch.bot;
    const rows = await this.database.run(READ_STREAM, [
      botId,
      tokenHash,
      watch.streamGeneration,
      afterSeq,
      FRAMES_PER_READ,
    ]);
    if (!rows[0]) return undefined;
    watch.seenSeq = rows[0].lastSeq;
    const events = eventsOf(rows);
    for (const { seq, data } of events) {
      channel.send(
        JSON.stringify({
          event: 'message.new',
          ...(JSON.parse(data) as object),
          cursor: toCursor(botId, seq),
        }),
      );
    }
    return { afterSeq: events.at(-1)?.seq ?? afterSeq, hasMore: events.length === FRAMES_PER_READ };
  }
}
