import { Tx } from '../database/transaction.js';
import { Lease } from './lease.js';

/** What a turn returns when more is waiting. Unlike `new Date()`, it does not depend on this node's clock. */
export const AT_ONCE: Date = new Date(0);

export interface WorkOptions {
  /**
   * Does what the feature's tables say is due in the lane `lease.key`, and returns when the next thing will be, or
   * nothing. It may find nothing to do. After a throw it is called again, a little later each time.
   */
  takeTurn: (lease: Lease) => Promise<Date | null | void>;
  /** How many turns one node takes at once. 100 unless given. */
  lanesPerNode?: number;
  /** How many turns one owner gets at once, on all nodes together. */
  lanesPerOwner?: number;
  /** How long a turn may go on after its node was told to stop, before `lease.signal` fires. */
  graceMs?: number;
  /** The key of a lane that every start of a node wakes. */
  wakeAtStart?: string;
}

export interface WakeUp {
  key: string;
  /** Whose lane it is, such as a bot's id. Owners are served in turn. */
  owner?: string;
  /** Now, unless given. A lane remembers only its earliest time, so each turn must return the next one. */
  at?: Date;
}

export interface WorkKind {
  /** Gives the lane a turn once `tx` has committed. A lane that is in a turn gets another after it. */
  wake(tx: Tx, wakeUp: WakeUp): void;
}
