import { invalid } from '../../platform/errors.js';
import { isUuid } from '../../platform/input/rules.js';

/** A place in a bot's log. */
export interface Cursor {
  seq: number;
  /**
   * The event at that place. A restored log gives the same numbers to other events, and this tells them apart.
   * It is missing at the start of a log, and in the cursors of 1.0.0.
   */
  eventId?: string;
}

/** A cursor names its bot, so that one saved for another bot or server is refused and not misread. */
export function toCursor(botId: string, { seq, eventId }: Cursor): string {
  return Buffer.from(`${botId}:${seq}${eventId ? `:${eventId}` : ''}`).toString('base64url');
}

export function fromCursor(botId: string, text: string | undefined): Cursor | undefined {
  if (!text) return undefined;
  const [, seq, eventId] = Buffer.from(text, 'base64url').toString().split(':');
  const cursor = { seq: Number(seq), eventId };
  const isWellFormed =
    Number.isSafeInteger(cursor.seq) && cursor.seq >= 0 && (eventId === undefined || isUuid(eventId));
  if (isWellFormed && toCursor(botId, cursor) === text) return cursor;
  throw invalid('cursor', 'must be one that this server gave this bot; drop a cursor saved elsewhere');
}
