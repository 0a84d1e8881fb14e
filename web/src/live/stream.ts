import { API_ROOT } from '../api/client';
import type { StreamEvent } from '../api/types';
import { pause } from '../lib/coalesce';

/** The server pings every 30 seconds, so a line silent for this long is dead. */
const SILENCE_LIMIT_MS = 75_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 8_000;

interface StreamListener {
  onOpen(): void;
  onEvent(event: StreamEvent): void;
  onDrop(): void;
}

/** Keeps the person's stream open until `signal` aborts. EventSource hides pings, so this reads with fetch. */
export async function followStream(listener: StreamListener, signal: AbortSignal): Promise<void> {
  let retryMs = FIRST_RETRY_MS;
  while (!signal.aborted) {
    const startedAt = Date.now();
    await Promise.allSettled([readUntilDropped(listener, signal)]);
    if (signal.aborted) return;
    listener.onDrop();
    if (Date.now() - startedAt > LONGEST_RETRY_MS) retryMs = FIRST_RETRY_MS;
    // Jitter keeps a restarted server from meeting every browser at once.
    await pause(retryMs * (0.5 + Math.random() / 2));
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }
}

async function readUntilDropped(listener: StreamListener, signal: AbortSignal): Promise<void> {
  const line = new AbortController();
  const watch = (): number => window.setTimeout(() => line.abort(), SILENCE_LIMIT_MS);
  let watchdog = watch();
  try {
    const response = await fetch(`${API_ROOT}/stream`, {
      cache: 'no-store',
      signal: AbortSignal.any([signal, line.signal]),
    });
    if (!response.ok || !response.body) return;
    listener.onOpen();

    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = '';
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = watch();
      const frames = (unfinished + chunk.value).split('\n\n');
      unfinished = frames.pop() ?? '';
      for (const frame of frames) {
        if (frame.startsWith('data:'))
          listener.onEvent(JSON.parse(frame.slice('data:'.length)) as StreamEvent);
      }
    }
  } finally {
    clearTimeout(watchdog);
    line.abort();
  }
}
