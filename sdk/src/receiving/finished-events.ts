import { backoffMs, pause } from '../backoff.js';
import type { Connection } from '../connection.js';
import { isFinal } from '../errors.js';

const BATCH = 500;
/** Reports count against the bot's limit on writes, and must leave most of it to the handlers. */
const REPORT_EVERY_MS = 100;

/** Tells the server which events are done with, so that a restart or another copy gets only the others. */
export class FinishedEvents {
  /** Resolves when nothing is left to report, or once the shift is over and a report has failed. */
  reporting?: Promise<void>;
  private readonly unreported = new Set<string>();
  private readonly reported = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly signal: AbortSignal,
  ) {}

  add(cursor: string): void {
    this.unreported.add(cursor);
    this.reporting ??= this.reportAll();
  }

  has(cursor: string): boolean {
    return this.unreported.has(cursor) || this.reported.has(cursor);
  }

  /** Call before a read. Only a read that began before a report arrived can still bring its events. */
  forgetReported(): void {
    this.reported.clear();
  }

  private async reportAll(): Promise<void> {
    let failures = 0;
    while (this.unreported.size > 0) {
      try {
        await this.reportBatch();
        failures = 0;
        if (this.unreported.size < BATCH) await pause(REPORT_EVERY_MS, this.signal);
      } catch (error) {
        // The events come again, and their handlers' writes are not repeated.
        if (this.signal.aborted || isFinal(error)) this.unreported.clear();
        else await pause(backoffMs(++failures, error), this.signal);
      }
    }
    this.reporting = undefined;
  }

  private async reportBatch(): Promise<void> {
    const cursors = [...this.unreported].slice(0, BATCH);
    await this.connection.call('PUT /bot/events/finished', { body: { cursors }, patienceMs: 0 });
    for (const cursor of cursors) {
      this.unreported.delete(cursor);
      this.reported.add(cursor);
    }
  }
}
