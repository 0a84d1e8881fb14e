import { hash } from 'node:crypto';
import { keyReused } from '../../../platform/errors.js';

/** Of the input as read, so neither the order of its fields nor where its key was sent matters. */
export function fingerprintOf(input: object): string {
  return hash('sha256', JSON.stringify({ ...input, idempotency_key: undefined }), 'base64url');
}

export function requireSameRequest(first: { fingerprint: string }, input: object): void {
  if (first.fingerprint !== fingerprintOf(input)) throw keyReused();
}
