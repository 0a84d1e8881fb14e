import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { keepConnected, pause } from '../backoff.js';
import type { Connection } from '../connection.js';
import { BotyardError } from '../errors.js';
import type { Routes } from '../wire/objects.js';
import type { Dispatcher } from './dispatcher.js';

const ASK_EVERY_MS = 1000;
/** A restarted copy is refused about this often until its own old lease ends, so these are not reported. */
const QUIET_REFUSALS = 4;

/** A stretch of time in which this copy of the bot is the one that works. */
export interface Shift {
  botId: string;
  /** Aborts when the bot stops, or another copy has taken over. */
  signal: AbortSignal;
  /** When this copy first reached the server, by the server's clock. */
  startedAt: string;
}

/** Of several copies of one bot, the holder of the server's lease works and the others stand by. */
export class Lease {
  private readonly workerId: string = randomUUID();
  private botId?: string;
  private startedAt?: string;

  constructor(
    private readonly connection: Connection,
    private readonly dispatcher: Dispatcher,
  ) {}

  /** Calls `work` each time that this copy gets the lease, until the bot stops. */
  async whileHeld(work: (shift: Shift) => Promise<void>): Promise<void> {
    const { stopping } = this.dispatcher;
    try {
      for (await this.standBy(); !stopping.aborted; await this.standBy()) await this.workShift(work);
    } finally {
      const release = { query: { worker_id: this.workerId }, patienceMs: 0 };
      // If this is lost, the lease runs out by itself.
      await this.connection.call('DELETE /bot/events/lease', release).catch(() => undefined);
    }
  }

  private standBy(): Promise<void> {
    const { stopping: signal, report } = this.dispatcher;
    let refusals = 0;
    return keepConnected(signal, report, async () => {
      const { is_holder, checked_at } = await this.ask(0, signal);
      this.startedAt ??= checked_at;
      this.botId ??= (await this.connection.call('GET /bot/me', { signal, patienceMs: 0 })).bot.id;
      if (is_holder) return true;
      if (refusals++ === QUIET_REFUSALS)
        report(
          new BotyardError('Another copy of this bot is working. This one stands by.', 409, 'standing_by'),
        );
      return pause(ASK_EVERY_MS, signal);
    });
  }

  private async workShift(work: (shift: Shift) => Promise<void>): Promise<void> {
    const over = new AbortController();
    const signal = AbortSignal.any([this.dispatcher.stopping, over.signal]);
    setMaxListeners(0, signal);
    const isLost = async (): Promise<boolean> => !(await this.ask(10, over.signal)).is_holder;
    const end = (): void => over.abort();
    // Errors are not reported here, because `work` gets the same ones and reports them.
    const holding = keepConnected(over.signal, () => undefined, isLost).then(end, end);
    try {
      await work({ botId: this.botId!, signal, startedAt: this.startedAt! });
    } finally {
      end();
      await holding;
    }
  }

  private ask(wait: number, signal: AbortSignal): Promise<Routes['PUT /bot/events/lease']['answer']> {
    const body = { worker_id: this.workerId, wait };
    return this.connection.call('PUT /bot/events/lease', { body, signal, patienceMs: 0 });
  }
}
