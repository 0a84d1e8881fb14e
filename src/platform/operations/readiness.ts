import { Injectable } from '@nestjs/common';
import { Database } from '../database/database.js';
import { isDiskFull } from '../database/failures.js';
import { ApiError } from '../errors.js';
import { Log } from '../log.js';
import { WindowStore } from '../throttling/window-store.js';

/**
 * A full disk still answers reads. These rows do not fit in the least working memory, so PostgreSQL has to put
 * them in a temporary file, which asks the disk for room and leaves nothing behind.
 */
const SPILL_TO_DISK = "SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 20000)";

/** Whether this node can take a write. */
@Injectable()
export class Readiness {
  private hasStarted: boolean = false;
  /** Anybody may ask, so those who ask together share one check. */
  private checking?: Promise<void>;

  constructor(
    private readonly database: Database,
    private readonly windows: WindowStore,
    private readonly log: Log,
  ) {}

  markStarted(): void {
    this.hasStarted = true;
  }

  /** Throws a 503 that names what is wrong. */
  require(): Promise<void> {
    return (this.checking ??= this.check().finally(() => (this.checking = undefined)));
  }

  private async check(): Promise<void> {
    if (!this.hasStarted) throw new ApiError('unavailable', 'Botyard is starting.');
    await this.database.pool.query(SPILL_TO_DISK).catch((cause: unknown) => {
      this.log.warn('The database is unavailable', cause);
      const problem = isDiskFull(cause) ? "The database's disk is full." : 'The database is unavailable.';
      throw new ApiError('unavailable', problem);
    });
    // Redis stays connected while it refuses writes, as when it is out of memory.
    await this.windows.add('readiness', 1, 1000);
  }
}
