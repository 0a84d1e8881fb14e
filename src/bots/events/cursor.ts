import { ApiError, invalid } from '../../platform/errors.js';

/** A cursor names its bot, so that one saved for another bot or server is refused and not misread. */
export function toCursor(botId: string, seq: number): string {
  return Buffer.from(`${botId}:${seq}`).toString('base64url');
}

export function fromCursor(botId: string, cursor: string | undefined): number | null {
  if (!cursor) return null;
  const seq = Number(Buffer.from(cursor, 'base64url').toString().split(':')[1]);
  if (!Number.isSafeInteger(seq) || seq < 0 || toCursor(botId, seq) !== cursor) throw foreignCursor();
  return seq;
}

export function foreignCursor(): ApiError {
  return invalid('cursor', 'must be one that this server gave this bot; drop a cursor saved elsewhere');
}
