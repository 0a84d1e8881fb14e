import pg from 'pg';

/** A lost connection fails its query. Without a listener, the same error would also end the process. */
export class ContainedClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on('error', () => undefined);
  }
}

/**
 * A transaction sends statements without waiting for earlier ones, which the driver allows only in pipeline mode.
 * `COPY` cannot run in that mode, so on its connections the statements take turns.
 */
export class CopyingClient extends ContainedClient {
  private last: Promise<unknown> = Promise.resolve();

  override query(...call: unknown[]): never {
    const send = (): never => super.query(...(call as [string])) as never;
    const isAwaited = !(call[0] as Partial<pg.Submittable>).submit && typeof call.at(-1) !== 'function';
    return isAwaited ? ((this.last = this.last.then(send, send)) as never) : send();
  }
}
