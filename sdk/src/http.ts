import { backoffMs, pause } from './backoff.js';
import { BotyardError, isTransient, unreachable } from './errors.js';

export interface Exchange {
  url: string;
  init: RequestInit;
  /** The longest that the server may be silent. */
  timeoutMs: number;
  signal?: AbortSignal;
}

/**
 * Makes one request and hands a success to `read`, which calls `alive` to put the timeout off.
 * Every failure but an abort becomes a `BotyardError`.
 */
export async function exchange<Result>(
  { url, init, timeoutMs, signal }: Exchange,
  read: (response: Response, alive: () => void) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const attempt = new AbortController();
  const abort = (): void => attempt.abort();
  const timer = setTimeout(() => attempt.abort(new Error('timed out')), timeoutMs);
  signal?.addEventListener('abort', abort);
  try {
    const response = await fetch(url, { ...init, signal: attempt.signal });
    if (!response.ok) throw await refusalOf(response);
    return await read(response, () => timer.refresh());
  } catch (error) {
    signal?.throwIfAborted();
    // The origin alone, because a file's URL holds a signature.
    throw error instanceof BotyardError ? error : unreachable(new URL(url).origin, error);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

/** Repeats `attempt` while the server is away or busy, for at most `patienceMs`. */
export async function patiently<Result>(
  attempt: () => Promise<Result>,
  patienceMs: number,
  signal?: AbortSignal,
): Promise<Result> {
  const deadline = performance.now() + patienceMs;
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      const pauseMs = backoffMs(failures, error);
      if (!isTransient(error) || performance.now() + pauseMs > deadline) throw error;
      await pause(pauseMs, signal);
    }
  }
}

export async function readJson(response: Response): Promise<unknown> {
  const body = parse(await response.text());
  if (body) return body;
  const message = `${new URL(response.url).origin} did not answer in JSON. Is it Botyard's address?`;
  throw new BotyardError(message, response.status, 'not_botyard');
}

async function refusalOf(response: Response): Promise<BotyardError> {
  const { error, code = 'unknown' } = (parse(await response.text()) ?? {}) as {
    error?: unknown;
    code?: string;
  };
  const message =
    typeof error === 'string' ? error : `${new URL(response.url).origin} answered ${response.status}.`;
  return new BotyardError(
    message,
    response.status,
    code,
    Number(response.headers.get('Retry-After')) * 1000 || 0,
  );
}

/** A proxy or a file store answers in HTML or XML. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
