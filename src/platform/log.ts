import { destination, Logger, pino } from 'pino';

type Fields = Record<string, unknown>;

/** Lines are dropped past this, so that a log reader that has stalled cannot fill the memory. */
const MOST_BUFFERED_BYTES = 16 * 1024 * 1024;

/** A connection that failed at every address of a host has a code but no message. */
export function reasonOf(cause: unknown): string {
  return cause instanceof Error
    ? cause.message || String((cause as NodeJS.ErrnoException).code)
    : String(cause);
}

/** JSON lines on standard error, which leaves standard output to the commands' results. */
export class Log {
  private readonly logger: Logger;

  constructor(level: string) {
    const formatters = { level: (label: string): Fields => ({ level: label }) };
    // Lines are written in bunches, because a write for each request's line made a send a tenth slower.
    const bunching = { sync: false, minLength: 8192, periodicFlush: 100, maxLength: MOST_BUFFERED_BYTES };
    // A full disk or a closed terminal loses log lines, and must not end the process.
    const output = destination({ dest: 2, ...bunching }).on('error', () => undefined);
    this.logger = pino({ level, formatters }, output);
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, cause?: unknown, fields: Fields = {}): void {
    this.logger.warn({ ...fields, error: cause instanceof Error ? reasonOf(cause) : cause }, message);
  }

  /** Only the stack is kept: a database error's other properties hold the query's values. */
  error(message: string, cause: unknown, fields: Fields = {}): void {
    this.logger.error({ ...fields, error: cause instanceof Error ? cause.stack : String(cause) }, message);
  }
}
