import { Tx } from '../database/transaction.js';

/** A request's claim to be done once. */
export interface Claim {
  /** Names the caller, the kind of request and the key. */
  slot: string;
  /** Stands for what was asked, which a repeat must match. */
  fingerprint: string;
  /** Keeps the record for good, and not for a day. */
  isLasting?: boolean;
  /** What a repeat with another fingerprint is told, where "a different body" would mislead. */
  mismatch?: string;
  markReplayed: () => void;
}

/**
 * How a repeat gets its answer. A record outlives a delete of what was made, so it holds ids and states but
 * no text: `replay` takes the text from the thing itself, where it may have been erased, or from the repeat.
 */
export interface Recall<Answer, Receipt> {
  receiptOf: (answer: Answer) => Receipt;
  replay: (tx: Tx, receipt: Receipt) => Answer | Promise<Answer>;
}

/** For an answer that holds only ids, and so is its own receipt. */
export function idsOnly<Answer>(): Recall<Answer, Answer> {
  return { receiptOf: (answer) => answer, replay: (_tx, receipt) => receipt };
}
