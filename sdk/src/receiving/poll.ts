import { waitAtMost } from '../backoff.js';
import type { Connection } from '../connection.js';
import type { BotEvent } from '../wire/events.js';
import { Bookmark } from './bookmark.js';
import type { Dispatcher } from './dispatcher.js';
import { keepConnected } from './keep-connected.js';

const PAGE = 500;
const SHORTEST_LOOK_MS = 100;
const LONGEST_LOOK_MS = 1000;

/**
 * The server remembers every cursor that it is sent, so only the bookmark is ever sent. While a handler
 * is busy, the page after the bookmark is read again, to find new events behind the unfinished ones.
 */
export async function poll(connection: Connection, dispatcher: Dispatcher): Promise<void> {
  const once = { signal: dispatcher.stopping, patienceMs: 0 };
  const bookmark = new Bookmark();
  let botId: string | undefined;
  let seen = new Set<string>();
  let lookMs = SHORTEST_LOOK_MS;

  await keepConnected(dispatcher, async () => {
    const id = (botId ??= (await connection.call('GET /bot/me', once)).bot.id);
    const query = { cursor: bookmark.cursor, limit: PAGE, wait: 30 };
    const page = await connection.call('GET /bot/events', { query, ...once });
    const fresh = page.events.filter(({ event_id }) => !seen.has(event_id));
    seen = new Set(page.events.map(({ event_id }) => event_id));
    lookMs = Math.min(lookMs * 2, LONGEST_LOOK_MS);

    if (fresh.length > 0 || page.events.length === 0) {
      if (page.events_lost) dispatcher.report(new Error('The bot was away so long that events were lost.'));
      const handled = fresh.map(({ event_id, event_type, payload_json }) => {
        const data: unknown = JSON.parse(payload_json);
        return dispatcher.dispatch({ id: event_id, botId: id, type: event_type, data } as BotEvent);
      });
      bookmark.moveAfter(handled, page.next_cursor);
      lookMs = SHORTEST_LOOK_MS;
    }
    await waitAtMost(lookMs, bookmark.settled);
  });

  await bookmark.settled;
  // If this is lost, the next start handles the last events again, and their writes are not repeated.
  const query = { cursor: bookmark.cursor, limit: 1 };
  if (query.cursor) await connection.call('GET /bot/events', { query, patienceMs: 0 }).catch(() => undefined);
}
