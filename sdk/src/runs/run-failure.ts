/** Thrown by a run's work, it ends the run with a cause that the people in the chat may read. */
export class RunFailure extends Error {
  override readonly name: string = 'RunFailure';

  constructor(
    /** The run's `error_code`. */
    readonly code: string,
    message: string,
    readonly status: 'failed' | 'cancelled' = 'failed',
  ) {
    super(message);
  }
}
