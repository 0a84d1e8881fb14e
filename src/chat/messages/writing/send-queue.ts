import { Injectable } from '@nestjs/common';
import { Batcher } from '../../../platform/batcher.js';
import { Database } from '../../../platform/database/database.js';
import { ApiError } from '../../../platform/errors.js';
import { Claim } from '../../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../../platform/idempotency/idempotency.js';
import { Draft } from './draft.js';
import { MessageAppender } from './message-appender.js';

interface Send {
  draft: Draft;
  claim?: Claim;
}

/** Lets bots' concurrent sends share a transaction, and so one fsync. Each is answered only after the commit. */
@Injectable()
export class SendQueue {
  private readonly batches = new Batcher<Send, string>({ lanes: 4, size: 200 }, (sends) =>
    this.commit(sends),
  );
  private readonly claimsInFlight = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly appender: MessageAppender,
  ) {}

  /** Answers with the message's id. */
  async send(draft: Draft, claim?: Claim): Promise<string> {
    if (!claim) return this.batches.add({ draft });
    // One transaction cannot both claim a key and find it claimed, so repeats take turns.
    const earlier = this.claimsInFlight.get(claim.slot);
    const add = (): Promise<string> => this.batches.add({ draft, claim });
    const sent = earlier ? earlier.then(add, add) : add();
    this.claimsInFlight.set(claim.slot, sent);
    try {
      return await sent;
    } finally {
      if (this.claimsInFlight.get(claim.slot) === sent) this.claimsInFlight.delete(claim.slot);
    }
  }

  private commit(sends: Send[]): Promise<(string | ApiError)[]> {
    return this.database.transaction((tx) =>
      this.idempotency.onceEach(tx, sends, async (fresh) => {
        const results = await this.appender.append(
          tx,
          fresh.map(({ draft }) => draft),
        );
        return results.map((result) => (result instanceof ApiError ? result : result.id));
      }),
    );
  }
}
