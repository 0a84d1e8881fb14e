import { createHash, randomUUID } from 'node:crypto';

/**
 * Idempotency keys that depend only on an event and on what is written. A handler that runs again, after
 * a failure or a crash, makes the same keys, and so writes nothing a second time.
 */
export class Keys {
  private readonly uses = new Map<string, number>();

  constructor(private readonly eventKey: string = randomUUID()) {}

  next(...write: unknown[]): string {
    const digest = createHash('sha256')
      .update(JSON.stringify([this.eventKey, write]))
      .digest('base64url');
    const use = (this.uses.get(digest) ?? 0) + 1;
    this.uses.set(digest, use);
    return `${digest}:${use}`;
  }
}
