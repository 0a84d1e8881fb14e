const TRANSIENT_STATUSES = [0, 429, 502, 503, 504];
/** 409 is not here, because a handler that runs again reads the state anew. */
const FINAL_STATUSES = [400, 401, 402, 403, 404, 410, 413];

/** A request that was refused, or got no answer (`status` 0). */
export class BotyardError extends Error {
  override readonly name: string = 'BotyardError';

  constructor(
    message: string,
    readonly status: number,
    /** The server's stable code, such as `forbidden`, or `unreachable`. */
    readonly code: string,
    readonly retryAfterMs: number = 0,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is BotyardError {
  return error instanceof BotyardError && statuses.includes(error.status);
}

/** Whether the server is only away or busy, so that the same request may succeed later. */
export function isTransient(error: unknown): error is BotyardError {
  return hasStatus(error, ...TRANSIENT_STATUSES);
}

/** Whether the server would refuse the same request again. */
export function isFinal(error: unknown): boolean {
  return hasStatus(error, ...FINAL_STATUSES);
}

export function unreachable(origin: string, error: unknown): BotyardError {
  const { cause, message } = error as Error & { cause?: { code?: string; message?: string } };
  const reason = cause?.code ?? cause?.message ?? message;
  return new BotyardError(`No answer from ${origin}: ${reason}`, 0, 'unreachable');
}

export function eventsLost(): Error {
  return new Error('Events were lost: the bot was away too long, or the server was restored from a backup.');
}
