import pg from 'pg';
import { QueryFailedError, QueryRunnerAlreadyReleasedError } from 'typeorm';

const DEADLOCK = '40P01';
const LOCK_TIMEOUT = '55P03';
const DISK_FULL = '53100';
const UNIQUE_VIOLATION = '23505';
/**
 * The codes of failures that pass by themselves. They are PostgreSQL's codes for a lost connection, a forced rollback,
 * a lack of resources, a shutdown, a timeout and a server left read-only by a failover, and then Node's socket errors.
 */
const PASSING_CODES =
  /^(08|40|53|57|55P03|25P03|25006|ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)/;
/** Failures of the same sort that the driver reports with a message but no code. */
const PASSING_MESSAGES =
  /Connection terminated|timeout exceeded when trying to connect|not queryable|Query read timeout/;

export function failureCode(error: unknown): string {
  const cause: unknown = error instanceof QueryFailedError ? error.driverError : error;
  return cause instanceof Error && 'code' in cause ? String(cause.code) : '';
}

export function isDeadlock(error: unknown): boolean {
  return failureCode(error) === DEADLOCK;
}

export function isLockTimeout(error: unknown): boolean {
  return failureCode(error) === LOCK_TIMEOUT;
}

export function isUniqueViolation(error: unknown): boolean {
  return failureCode(error) === UNIQUE_VIOLATION;
}

export function isDiskFull(error: unknown): boolean {
  return failureCode(error) === DISK_FULL;
}

/** Whether the database was out of reach or too busy, so that the same request may work later. */
export function isOutage(error: unknown): boolean {
  return (
    error instanceof QueryRunnerAlreadyReleasedError ||
    PASSING_CODES.test(failureCode(error)) ||
    (error instanceof Error && PASSING_MESSAGES.test(error.message))
  );
}

/** Whether the server turned the connection away, as for a changed password or a database closed for upkeep. */
export function isTurnedAway(error: unknown): boolean {
  return error instanceof pg.DatabaseError && /^(28|3D|55000)/.test(error.code ?? '');
}
