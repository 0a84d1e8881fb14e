import { userInfo } from 'node:os';

/** How a server refuses a connection for having TLS, and how PostgreSQL and PgBouncer refuse one for lacking it. */
const WANTS_NO_TLS = /does not support SSL/;
const WANTS_TLS = /no encryption|SSL required/;

/** The URL on which the driver does what `psql` would do with `DATABASE_URL`. */
export function driverUrlOf(databaseUrl: string): string {
  const given = parametersOf(databaseUrl);
  const sslmode = sslModeOf(given);
  const namesUser = /\/\/[^/:]+[^/]*@/.test(databaseUrl) || given.has('user') || process.env.PGUSER;
  return withParameters(databaseUrl, {
    uselibpqcompat: 'true',
    ...(sslmode && { sslmode }),
    ...(given.get('sslrootcert') === 'system' && { sslrootcert: '' }),
    ...(!namesUser && { user: userInfo().username }),
  });
}

/** The URL to try after a refusal, where `sslmode` leaves the choice of TLS to the server. */
export function secondChoiceOf(driverUrl: string, refusal: string): string | undefined {
  const sslmode = parametersOf(driverUrl).getAll('sslmode').at(-1) ?? process.env.PGSSLMODE;
  if (sslmode === 'prefer' && WANTS_NO_TLS.test(refusal))
    return withParameters(driverUrl, { sslmode: 'disable' });
  if (!sslmode && WANTS_TLS.test(refusal)) return withParameters(driverUrl, { sslmode: 'require' });
  return undefined;
}

function sslModeOf(given: URLSearchParams): string | null {
  const [sslmode, authorities] = [given.get('sslmode'), given.get('sslrootcert')];
  if (given.get('host')?.startsWith('/')) return 'disable';
  // Anybody can get a certificate from a public authority, so it proves nothing unless its name is checked.
  if (authorities === 'system' || (sslmode === 'verify-ca' && !authorities)) return 'verify-full';
  if (sslmode === 'allow') return 'prefer';
  // The driver's own word for what libpq calls `require`.
  return sslmode === 'no-verify' ? 'require' : sslmode;
}

/** By hand, because `URL` refuses a user without a host, which is how a socket's URL is written. */
function parametersOf(url: string): URLSearchParams {
  return new URLSearchParams(/\?.*/.exec(url)?.[0]);
}

/** Of two values for one parameter, the driver takes the later. */
function withParameters(url: string, parameters: Record<string, string>): string {
  return `${url}${url.includes('?') ? '&' : '?'}${new URLSearchParams(parameters).toString()}`;
}
