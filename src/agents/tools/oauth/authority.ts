// OAuth with a tool server's authorisation server, through the MCP SDK. Nothing here is stored or repeated.
import {
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  computeScopeUnion,
  discoverOAuthServerInfo,
  exchangeAuthorization,
  extractWWWAuthenticateParams,
  isStrictScopeSuperset,
  type OAuthClientInformationMixed,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
  registerClient,
  selectClientAuthMethod,
  startAuthorization,
} from '@modelcontextprotocol/client';
import { ApiError } from '../../../platform/errors.js';
import { readUpTo } from '../../../platform/outside/connections.js';
import {
  NoAnswer,
  OutsideClient,
  requireWithinReach,
  ServiceReach,
} from '../../../platform/outside/outside-client.js';
import { withoutNulls } from '../client/responses.js';
import { SignInRefused } from './refusals.js';

const ANSWER_MS = 10_000;
const MOST_BYTES = 256 * 1024;
/** A token is refreshed this long before it ends, or after half of a shorter life. */
const MARGIN_SECONDS = 60;
const TOKEN = /^[!-~]+$/;
const ERROR_CODE = /^[a-z_]{1,40}$/;

export type Client = OAuthClientInformationMixed;

/** What discovery finds. */
export interface Issuer {
  url: string;
  /** Missing for a server of MCP's first authorisation, whose addresses are fixed. */
  metadata?: AuthorizationServerMetadata;
  tokenUrl: string;
  resource: string;
  /** What to ask for, unless more is known to be needed. */
  scope?: string;
}

export interface Tokens {
  access: string;
  refresh?: string;
  /** When to refresh, in Unix milliseconds. */
  staleAt?: number;
}

/** Holds only words of Botyard's own, so it may be shown. */
class Unusable extends Error {}

/** A `TypeError`, as from `fetch`. The SDK would take any other error for missing metadata, and guess on. */
class FetchFailure extends TypeError {
  constructor(cause: unknown) {
    super('The request failed.', { cause });
  }
}

/** The SDK refuses a whole document for a `null` in an optional field, and takes one in `expires_in` for 0. */
function tolerantly(body: Buffer): Buffer | string {
  try {
    return JSON.stringify(withoutNulls(JSON.parse(new TextDecoder().decode(body))));
  } catch {
    return body;
  }
}

function challengeOf(header: string = ''): ReturnType<typeof extractWWWAuthenticateParams> {
  return extractWWWAuthenticateParams(new Response(null, { headers: { 'www-authenticate': header } }));
}

/** `asked` with what a challenge demands, or nothing if asking again would bring no more. */
export function widerScope(asked: string, challenge: string): string | undefined {
  const union = computeScopeUnion(asked, challengeOf(challenge).scope);
  return isStrictScopeSuperset(union, asked) ? union : undefined;
}

export function scopeFor({ scope, metadata }: Issuer, ...known: (string | undefined)[]): string {
  const wanted = computeScopeUnion(scope, ...known);
  // OpenID providers give a refresh token only for this scope.
  const canLast = wanted && metadata?.scopes_supported?.includes('offline_access');
  return computeScopeUnion(wanted, canLast ? 'offline_access' : undefined) ?? '';
}

function tokensOf({ access_token: access, refresh_token: refresh, expires_in: life }: OAuthTokens): Tokens {
  if (!TOKEN.test(access)) throw new Unusable('its token cannot be sent in a header');
  return { access, refresh, staleAt: life && Date.now() + Math.max(life - MARGIN_SECONDS, life / 2) * 1000 };
}

/** An answer may quote the secrets that it was sent, so of its words only an error's code is passed on. */
function authorityFailure(error: unknown, doing: string): ApiError {
  const cause = error instanceof FetchFailure ? error.cause : error;
  const say = (why: string): string => `The tool server's sign-in failed while ${doing}: ${why}.`;
  if (cause instanceof OAuthError && ERROR_CODE.test(cause.code))
    return new SignInRefused(say(`it answered with the error ${cause.code}`), cause.code);
  const isOwn = cause instanceof Unusable;
  const why =
    cause instanceof NoAnswer ? cause.why : isOwn ? cause.message : 'it refused, or does not speak OAuth';
  return new ApiError('upstream_error', say(why));
}

/** Each method throws a 502 that gives the cause. */
export class Authority {
  constructor(
    private readonly outside: OutsideClient,
    private readonly reach: ServiceReach,
  ) {}

  /** `challenge` is the `WWW-Authenticate` with which the tool server refused a request without a token. */
  discover(serverUrl: string, challenge?: string): Promise<Issuer> {
    return this.step('finding it', async () => {
      const { resourceMetadataUrl, scope } = challengeOf(challenge);
      // The query may hold a key, and the resource is shown to whoever signs in.
      const { origin, pathname } = new URL(serverUrl);
      const own = origin + pathname.replace(/^\/$/, '');
      const found = await discoverOAuthServerInfo(own, {
        resourceMetadataUrl,
        fetchFn: this.fetch,
        skipIssuerMetadataValidation: true,
      });
      const { authorizationServerUrl: url, authorizationServerMetadata: metadata, resourceMetadata } = found;
      const resource = resourceMetadata?.resource ?? own;
      if (!checkResourceAllowed({ requestedResource: own, configuredResource: resource }))
        throw new Unusable('its metadata is for another server');
      if (metadata) this.check(url, metadata, !resourceMetadata);
      else if (resourceMetadata) throw new Unusable('its authorisation server has no metadata');
      else if (challenge === undefined) throw new Unusable('the server asks for none');
      const tokenUrl = metadata?.token_endpoint ?? new URL('/token', url).href;
      return {
        url,
        metadata,
        tokenUrl,
        resource,
        scope: scope ?? resourceMetadata?.scopes_supported?.join(' '),
      };
    });
  }

  register({ url, metadata }: Issuer, redirectUri: string, scope: string): Promise<Client> {
    return this.step('registering Botyard', async () => {
      if (metadata && !metadata.registration_endpoint)
        throw new Unusable('it takes no registrations, so an administrator must set a client id');
      const client = await registerClient(url, {
        metadata,
        clientMetadata: {
          client_name: 'Botyard',
          redirect_uris: [redirectUri],
          grant_types: ['authorization_code', 'refresh_token'],
          response_types: ['code'],
          application_type: redirectUri.startsWith('https:') ? 'web' : 'native',
        },
        scope: scope || undefined,
        fetchFn: this.fetch,
      });
      const { client_id, client_secret, client_secret_expires_at, token_endpoint_auth_method } = client;
      return { client_id, client_secret, client_secret_expires_at, token_endpoint_auth_method };
    });
  }

  /** Where to send the person, and the PKCE verifier to keep. */
  begin(
    { url, metadata, resource }: Issuer,
    clientInformation: Client,
    request: { redirectUrl: string; scope: string; state: string },
  ): Promise<{ authorizationUrl: URL; codeVerifier: string }> {
    return this.step('beginning', () =>
      startAuthorization(url, { metadata, resource, clientInformation, ...request }),
    );
  }

  redeem(
    { url, metadata, resource }: Issuer,
    clientInformation: Client,
    grant: { authorizationCode: string; iss?: string; codeVerifier: string; redirectUri: string },
  ): Promise<Tokens> {
    const options = { metadata, resource, clientInformation, fetchFn: this.fetch, ...grant };
    return this.step('getting a token', async () => tokensOf(await exchangeAuthorization(url, options)));
  }

  refresh(
    { url, metadata, resource }: Issuer,
    clientInformation: Client,
    refreshToken: string,
  ): Promise<Tokens> {
    const options = { metadata, resource, clientInformation, refreshToken, fetchFn: this.fetch };
    return this.step('refreshing a token', async () => tokensOf(await refreshAuthorization(url, options)));
  }

  /** RFC 7009, which the SDK lacks. A token goes back only to the origin that gave it. */
  revoke({ metadata, tokenUrl }: Issuer, client: Client, { access, refresh }: Tokens): Promise<void> {
    return this.step('revoking a token', async () => {
      const endpoint = metadata && 'revocation_endpoint' in metadata && metadata.revocation_endpoint;
      if (!endpoint || new URL(endpoint).origin !== new URL(tokenUrl).origin) return;
      const { client_id: id, client_secret: secret = '' } = client;
      const method = selectClientAuthMethod(client, metadata.token_endpoint_auth_methods_supported ?? []);
      const body = new URLSearchParams({ token: refresh ?? access });
      const headers = new Headers();
      if (method === 'client_secret_basic') headers.set('authorization', `Basic ${btoa(`${id}:${secret}`)}`);
      else body.set('client_id', id);
      if (method === 'client_secret_post') body.set('client_secret', secret);
      await this.fetch(endpoint, { method: 'POST', headers, body });
    });
  }

  private check(url: string, metadata: AuthorizationServerMetadata, isAtServersRoot: boolean): void {
    // MCP's first authorisation puts the metadata at the server's root, whatever the path of its issuer.
    const nameOf = (issuer: string): string =>
      isAtServersRoot ? new URL(issuer).origin : issuer.replace(/\/$/, '');
    if (nameOf(metadata.issuer) !== nameOf(url)) throw new Unusable('its metadata names another issuer');
    if (!metadata.code_challenge_methods_supported?.includes('S256'))
      throw new Unusable('it does not offer PKCE with S256');
    // The browser goes to the first, so no request of Botyard's would check it.
    for (const field of ['authorization_endpoint', 'token_endpoint'] as const) {
      if (!/^https?:$/.test(new URL(metadata[field]).protocol))
        throw new Unusable(`its ${field} is not HTTP`);
      try {
        requireWithinReach(field, metadata[field], this.reach);
      } catch (error) {
        throw new Unusable(`its ${(error as ApiError).message.replace(/\.$/, '')}`);
      }
    }
  }

  private step<Result>(doing: string, work: () => Promise<Result>): Promise<Result> {
    return work().catch((error: unknown) => {
      throw authorityFailure(error, doing);
    });
  }

  private readonly fetch = async (url: string | URL, init?: RequestInit): Promise<Response> => {
    const signal = AbortSignal.timeout(ANSWER_MS);
    try {
      const response = await this.outside.fetchWithin(this.reach)(url, { ...init, signal });
      const body = response.body && (await readUpTo(response.body as AsyncIterable<Buffer>, MOST_BYTES));
      if (body === undefined) throw new Unusable('its answer is too large');
      return new Response(body && tolerantly(body), response);
    } catch (error) {
      const late = new Unusable(`it took more than ${ANSWER_MS / 1000} seconds`);
      throw new FetchFailure(signal.aborted ? late : error);
    }
  };
}
