import { destination, Logger, pino } from 'pino';

type Fields = Record<string, unknown>;

/** JSON lines on standard error, which leaves standard output to the commands' results. */
export class Log {
  private readonly logger: Logger;

  constructor(level: string) {
    const formatters = { level: (label: string): Fields => ({ level: label }) };
    // Lines are written in bunches: a write for each request's line costs a tenth of a send.
    const output = destination({ dest: 2, sync: false, minLength: 8192, periodicFlush: 100 });
    this.logger = pino({ level, formatters }, output);
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, cause?: unknown, fields: Fields = {}): void {
    this.logger.warn({ ...fields, error: cause instanceof Error ? cause.message : cause }, message);
  }

  /** Only the stack is kept: a database error's other properties hold the query's values. */
  error(message: string, cause: unknown, fields: Fields = {}): void {
    this.logger.error({ ...fields, error: cause instanceof Error ? cause.stack : String(cause) }, message);
  }
}
