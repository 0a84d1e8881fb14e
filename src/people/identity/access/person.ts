export const SCOPES = ['read', 'write', 'admin'] as const;
export const ROLES = ['admin', 'member'] as const;

export type Scope = (typeof SCOPES)[number];
export type Role = (typeof ROLES)[number];

/** The person behind a request. */
export interface Person {
  userId: string;
  organisationId: string;
  name: string;
  /** The credential's scope, narrowed to what the person's role allows now. */
  scope: Scope;
  role: Role;
  credential: { kind: 'apiKey' | 'signIn'; hash: string };
}

export function covers(held: Scope, needed: Scope): boolean {
  return SCOPES.indexOf(held) >= SCOPES.indexOf(needed);
}

export function widestScopeOf(role: Role): Scope {
  return role === 'admin' ? 'admin' : 'write';
}
