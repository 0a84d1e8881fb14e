const PARENT_CHECK_MS = 250;

/** The end of work that a signal asked for. */
export class Interrupted extends Error {}

/** Turns Ctrl-C, SIGTERM and a closed terminal into an exception, so that every `finally` on the way out runs. */
export class Stop {
  private readonly controller: AbortController = new AbortController();
  /** Never resolves: it rejects with the reason to stop. */
  readonly requested: Promise<never> = new Promise((_resolve, reject) => {
    const { signal } = this.controller;
    signal.addEventListener('abort', () => reject(signal.reason as Error));
  });

  constructor() {
    this.requested.catch(() => undefined);
    // A repeated signal forces nothing: under `npm start`, one Ctrl-C arrives twice.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
      process.on(signal, () => this.because(new Interrupted(`Stopped by ${signal}.`)));
    if (process.env.npm_package_name === 'botyard' && process.env.npm_lifecycle_event === 'start')
      this.followNpm();
  }

  readonly because = (reason: unknown): void => this.controller.abort(reason);

  throwIfRequested(): void {
    this.controller.signal.throwIfAborted();
  }

  /** Does not wait for `work` once a stop is requested. */
  race<Result>(work: () => Promise<Result>): Promise<Result> {
    this.throwIfRequested();
    return Promise.race([work(), this.requested]);
  }

  /** npm passes SIGTERM to the shell that it runs the script in, and Debian's dies without passing it on. */
  private followNpm(): void {
    const parent = process.ppid;
    setInterval(() => {
      if (process.ppid !== parent) this.because(new Interrupted('Stopped with npm.'));
    }, PARENT_CHECK_MS).unref();
  }
}
