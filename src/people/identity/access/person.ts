import { PersonActor } from '../../../platform/actor.js';
import { forbidden } from '../../../platform/errors.js';

export const SCOPES = ['read', 'write', 'admin'] as const;
export const ROLES = ['admin', 'member'] as const;

export type Scope = (typeof SCOPES)[number];
export type Role = (typeof ROLES)[number];

/** A person as an actor, with what they may do. */
export interface Person extends PersonActor {
  /** The credential's scope, narrowed to what the person's role allows now. */
  scope: Scope;
  role: Role;
}

/** The person behind a request. */
export interface PersonCaller extends Person {
  credential: { kind: 'apiKey' | 'signIn'; hash: string };
}

export function covers(held: Scope, needed: Scope): boolean {
  return SCOPES.indexOf(held) >= SCOPES.indexOf(needed);
}

export function requireScope({ scope: held }: Person, needed: Scope): void {
  if (!covers(held, needed))
    throw forbidden(`This needs the ${needed} scope, and the credential has ${held}.`);
}

export function widestScopeOf(role: Role): Scope {
  return role === 'admin' ? 'admin' : 'write';
}
