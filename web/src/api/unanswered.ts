/** Writes whose answer never came. The server may have done them, so a second try must not do them again. */
import { v5 as digest } from 'uuid';
import { Shelf } from '../lib/shelf';
import { isTransient } from './api-error';

/** After this long, the same request counts as a new one and not as a retry. */
const SECOND_TRY_MS = 10 * 60_000;

const attempts = new Shelf<{ note: unknown; at: number }>('unanswered', sessionStorage);

/**
 * Keeps `note`, such as an idempotency key, until `write` gets a definite answer, through a reload too.
 * A retry of the same `request` is handed the first try's note in place of its own.
 */
export async function withFirstNote<Note, Result>(
  request: unknown,
  note: Note,
  write: (note: Note) => Promise<Result>,
): Promise<Result> {
  // A digest, because a request may hold a secret.
  const id = digest(JSON.stringify(request), digest.URL);
  const earlier = attempts.get(id);
  const first = earlier && Date.now() - earlier.at < SECOND_TRY_MS ? (earlier.note as Note) : undefined;
  attempts.set(id, { note: first ?? note, at: Date.now() });
  try {
    const result = await write(first ?? note);
    attempts.remove(id);
    return result;
  } catch (error) {
    // A second try that is refused says nothing about the first.
    if (first === undefined && !isTransient(error)) attempts.remove(id);
    throw error;
  }
}
