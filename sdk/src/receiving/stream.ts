import { keepConnected, pause } from '../backoff.js';
import type { Connection } from '../connection.js';
import { eventsLost } from '../errors.js';
import { exchange } from '../http.js';
import type { Message } from '../wire/events.js';
import type { Dispatcher } from './dispatcher.js';
import type { Shift } from './lease.js';

/** The cursor before which every event is done with. */
export class Bookmark {
  /** Resolves when `onMove` has been told of every move so far. */
  saved: Promise<void> = Promise.resolve();
  /** The cursor before each unfinished event, in the order of the stream. */
  private readonly unfinished = new Set<{ before?: string }>();
  /** The cursor of the last event that was added. */
  latest?: string;

  constructor(
    public cursor: string | undefined,
    private readonly onMove: (cursor: string) => Promise<void>,
  ) {
    this.latest = cursor;
  }

  /** Moves to `cursor` once this event, and all earlier ones, are done with. */
  async moveAfter(isDone: Promise<boolean>, cursor: string): Promise<void> {
    const place = { before: this.latest };
    this.unfinished.add(place);
    this.latest = cursor;
    if (!(await isDone)) return;
    this.unfinished.delete(place);
    const [oldest] = this.unfinished;
    const reached = oldest ? oldest.before : this.latest;
    if (!reached || reached === this.cursor) return;
    this.cursor = reached;
    this.saved = this.saved.then(() => this.onMove(reached));
  }
}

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
