import { pause } from '../backoff.js';
import type { Connection } from '../connection.js';
import { exchange } from '../http.js';
import type { Message } from '../wire/events.js';
import { Bookmark } from './bookmark.js';
import type { Dispatcher } from './dispatcher.js';
import { keepConnected } from './keep-connected.js';

const MOST_BACKLOG = 500;
const RECONNECT_MS = 500;

export interface StreamOptions {
  /** The last cursor that `onCursor` saved. Without one, the stream starts with what was never streamed. */
  cursor?: string;
  /** Called once every message up to `cursor` is handled. */
  onCursor?: (cursor: string) => unknown;
}

export async function stream(
  connection: Connection,
  dispatcher: Dispatcher,
  options: StreamOptions,
): Promise<void> {
  const signal = dispatcher.stopping;
  const bookmark = new Bookmark(options.cursor, async (cursor) => {
    try {
      await options.onCursor?.(cursor);
    } catch (error) {
      dispatcher.report(error);
    }
  });
  let botId: string | undefined;
  let received = options.cursor;

  await keepConnected(dispatcher, async (connected) => {
    const id = (botId ??= (await connection.call('GET /bot/me', { signal, patienceMs: 0 })).bot.id);
    const request = connection.prepare('GET /bot/stream', { query: { cursor: received }, signal });
    await exchange(request, async (response, alive) => {
      connected();
      for await (const frame of framesOf(response)) {
        alive();
        if (!frame.startsWith('data: ')) continue;
        const data = JSON.parse(frame.slice('data: '.length)) as Message & { cursor: string };
        received = data.cursor;
        const handled = dispatcher.dispatch({
          id: data.message_id,
          botId: id,
          type: 'MESSAGE_CREATED',
          data,
        });
        bookmark.moveAfter([handled], data.cursor);
        if (dispatcher.backlog >= MOST_BACKLOG) await bookmark.settled;
      }
    });
    await pause(RECONNECT_MS, signal);
  });
  await bookmark.settled;
}

async function* framesOf(response: Response): AsyncGenerator<string> {
  let rest = '';
  for await (const text of response.body!.pipeThrough(new TextDecoderStream())) {
    const frames = (rest + text).split('\n\n');
    rest = frames.pop()!;
    yield* frames;
  }
}
