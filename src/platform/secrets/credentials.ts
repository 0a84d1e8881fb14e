import { hash, randomBytes } from 'node:crypto';

const SHOWN_CHARACTERS = 8;

export interface Credential {
  /** Shown once and never stored. */
  secret: string;
  hash: string;
  /** The start of the secret, by which people tell credentials apart. */
  prefix: string;
}

/** A fast hash suffices: credentials are random, so there is nothing to guess. */
export function hashCredential(secret: string): string {
  return hash('sha256', secret, 'base64url');
}

export function mintCredential(
  kind: string,
  secret: string = kind + randomBytes(32).toString('base64url'),
): Credential {
  return { secret, hash: hashCredential(secret), prefix: secret.slice(0, kind.length + SHOWN_CHARACTERS) };
}

export function bearerToken(authorization: string | undefined): string | undefined {
  return /^bearer\s+(\S+)$/i.exec(authorization ?? '')?.[1];
}
