import { EntityManager } from 'typeorm';

/** SQL that each connection prepares once. */
export interface Statement<Result> {
  name: string;
  text: string;
  /** Never set: it only carries the type of the statement's rows. */
  row?: Result;
}

export function prepared<Result = never>(name: string, text: string): Statement<Result> {
  return { name, text };
}

/**
 * A parameter whose value the planner cannot see. PostgreSQL then keeps one plan for the statement; for a list or
 * a limit it would plan every call anew, which costs more than running it.
 */
export function opaque(position: number, type: string): string {
  return `(SELECT $${position}::${type})::${type}`;
}

/** A transaction, or the pool for a read that needs none. */
export interface Queryable {
  readonly manager: EntityManager;
  run<Result>(statement: Statement<Result>, values: unknown[]): Promise<Result[]>;
}
