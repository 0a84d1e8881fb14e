import { pause } from '../backoff.js';
import type { Connection } from '../connection.js';
import { eventsLost } from '../errors.js';
import { exchange } from '../http.js';
import type { Message } from '../wire/events.js';
import { Bookmark } from './bookmark.js';
import type { Dispatcher } from './dispatcher.js';
import { keepConnected } from './keep-connected.js';
import type { Shift } from './lease.js';

const MOST_BACKLOG = 500;
const LOOK_FOR_ROOM_MS = 100;
const RECONNECT_MS = 500;

export interface StreamOptions {
  /** The last cursor that `onCursor` saved. Without one, the stream starts with what was never streamed. */
  cursor?: string;
  /** Called once every message up to `cursor` is handled. */
  onCursor?: (cursor: string) => unknown;
}

/** Gives the cursor that the next shift starts from. */
export async function stream(
  connection: Connection,
  dispatcher: Dispatcher,
  { botId, signal }: Shift,
  options: StreamOptions,
): Promise<string | undefined> {
  const source = { signal, redelivers: options.onCursor !== undefined };
  const bookmark = new Bookmark(options.cursor, async (cursor) => {
    try {
      await options.onCursor?.(cursor);
    } catch (error) {
      dispatcher.report(error);
    }
  });

  await keepConnected(signal, dispatcher.report, async (connected) => {
    const request = connection.prepare('GET /bot/stream', { query: { cursor: bookmark.latest }, signal });
    await exchange(request, async (response, alive) => {
      connected();
      for await (const frame of framesOf(response)) {
        alive();
        if (!frame.startsWith('data: ')) continue;
        const data = JSON.parse(frame.slice('data: '.length)) as Message & {
          cursor: string;
          events_lost?: true;
        };
        if (data.events_lost) dispatcher.report(eventsLost());
        const handled = dispatcher.dispatch(
          { id: data.message_id, botId, type: 'MESSAGE_CREATED', data },
          source,
        );
        void bookmark.moveAfter(handled, data.cursor);
        while (dispatcher.backlog >= MOST_BACKLOG && !signal.aborted) await pause(LOOK_FOR_ROOM_MS, signal);
      }
    });
    await pause(RECONNECT_MS, signal);
  });
  await dispatcher.windDown();
  await bookmark.saved;
  return bookmark.cursor;
}

async function* framesOf(response: Response): AsyncGenerator<string> {
  let rest = '';
  for await (const text of response.body!.pipeThrough(new TextDecoderStream())) {
    const frames = (rest + text).split('\n\n');
    rest = frames.pop()!;
    yield* frames;
  }
}
