import { ApiError } from '../../platform/errors.js';

/** The console's page `/sign-on-failed` has a sentence for each. */
type Reason = 'expired' | 'provider' | 'unknown' | 'unlinked' | 'taken' | 'deactivated' | 'invite';

export class SsoRefusal extends Error {
  constructor(readonly reason: Reason) {
    super(`Single sign-on was refused: ${reason}.`);
  }

  /** Throws again what is no refusal but a fault. */
  static from(error: unknown): SsoRefusal {
    if (error instanceof SsoRefusal) return error;
    if (error instanceof ApiError && error.code === 'upstream_error') return new SsoRefusal('provider');
    if (error instanceof ApiError && error.code === 'expired') return new SsoRefusal('invite');
    throw error;
  }
}
