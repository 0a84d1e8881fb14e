import { Injectable } from '@nestjs/common';
import { LessThan } from 'typeorm';
import { Person, requireScope } from '../../../people/identity/access/person.js';
import { lockAsAdministrator, lockPerson } from '../../../people/identity/users/user-lookup.js';
import { Settings } from '../../../platform/config/settings.js';
import { Database } from '../../../platform/database/database.js';
import { Tx } from '../../../platform/database/transaction.js';
import { ApiError, conflict, found, invalid } from '../../../platform/errors.js';
import { Chores } from '../../../platform/leased-work/chores.js';
import { hashCredential, mintCredential } from '../../../platform/secrets.js';
import { secondsFromNow } from '../../../platform/time.js';
import { Challenge } from '../client/server-fault.js';
import { ServerAccess, ToolClient } from '../client/tool-client.js';
import { OAuthClient, setClientOf, ToolServer } from '../servers/tool-server.entity.js';
import { Authorities, Parties } from './authorities.js';
import type { Client, Issuer } from './authority.js';
import { ToolSignIn } from './connection.entity.js';
import { Connected, ConnectionsService } from './connections.service.js';
import { SignInRefused } from './refusals.js';

/** The console's page, which hands the answer in as the person who is signed in to it. */
const RETURN_PAGE = '/connected-accounts';
const LIFE_SECONDS = 15 * 60;
const PROBE_MS = 15_000;

type Attempt = Parties & Pick<ToolServer, 'oauth'> & { scope: string; codeVerifier: string };

export interface OAuthChange extends Partial<Pick<ToolServer, 'oauth'>> {
  clientId?: string | null;
  clientSecret?: string | null;
}

/** The query with which the authorisation server sent the person back. */
export interface SignInReturn {
  state: string;
  code: string;
  iss?: string;
}

/** The way to a tool server's authorisation server and back. */
@Injectable()
export class SignIns {
  constructor(
    private readonly database: Database,
    private readonly authorities: Authorities,
    private readonly connections: ConnectionsService,
    private readonly client: ToolClient,
    private readonly settings: Settings,
    chores: Chores,
  ) {
    chores.every(LIFE_SECONDS * 1000, 'forget sign-ins to tool servers', async () => {
      await database.manager.delete(ToolSignIn, { createdAt: LessThan(secondsFromNow(-LIFE_SECONDS)) });
      return false;
    });
  }

  /** Checks that a server has OAuth, and gives the client to store after an administrator's change. */
  async clientAfter(
    server: ServerAccess,
    stored: OAuthClient | null,
    change: OAuthChange,
  ): Promise<OAuthClient | null> {
    const set = setClientOf({ oauthClient: stored });
    const { clientId: id = set?.id, clientSecret: given } = change;
    if (given && !id) throw invalid('clientSecret', 'needs a clientId');
    const { tokenUrl } = await this.discover(server);
    if (!id) return set ? null : stored;

    const kept = given === undefined && set?.id === id && set.hasSecret ? set : undefined;
    if (kept && new URL(kept.tokenUrl).origin !== new URL(tokenUrl).origin)
      throw invalid(
        'clientSecret',
        'must be sent again, or be null, when the sign-in moves to another origin',
      );
    const sealed =
      kept?.sealed ?? this.authorities.seal({ client_id: id, client_secret: given ?? undefined });
    return { id, hasSecret: Boolean(kept ?? given), tokenUrl, registeredFor: null, sealed };
  }

  /** Gives the address at which the person signs in. */
  async begin(person: Person, server: ToolServer): Promise<string> {
    if (!server.oauth) throw conflict('This tool server has no OAuth.');
    if (server.oauth === 'shared') requireScope(person, 'admin');
    const [issuer, authority, held, { scopeFor }] = await Promise.all([
      this.discover(server),
      this.authorities.of(server),
      this.connections.find(this.database, server, person.id),
      import('./authority.js'),
    ]);
    const scope = scopeFor(issuer, held?.wantedScope ?? held?.scope);
    const [redirectUrl, state] = [this.redirectUri(), mintCredential('')];
    const known = this.knownClient(person, server, issuer, scope);
    const client = known ?? (await authority.register(issuer, redirectUrl, scope));
    const request = { redirectUrl, scope, state: state.secret };
    const { authorizationUrl, codeVerifier } = await authority.begin(issuer, client, request);

    const attempt: Attempt = {
      serverUrl: server.url,
      oauth: server.oauth,
      issuer,
      client,
      scope,
      codeVerifier,
    };
    await this.database.transaction(async (tx) => {
      const locked = await this.lock(tx, person, server.id, attempt);
      if (!known) await tx.update(locked, { oauthClient: this.registration(attempt) });
      await tx.insert(ToolSignIn, {
        serverId: server.id,
        userId: person.id,
        stateHash: state.hash,
        attempt: this.authorities.seal(attempt),
      });
    });
    return authorizationUrl.href;
  }

  /** Only the person who began may finish, and only once: a code that is sent twice can void its tokens. */
  async finish(person: Person, { state, code, iss }: SignInReturn): Promise<Connected> {
    const signIn = await this.database.transaction(async (tx) => {
      const begun = await tx.lock(ToolSignIn, { userId: person.id, stateHash: hashCredential(state) });
      if (!begun || begun.createdAt < secondsFromNow(-LIFE_SECONDS))
        throw new ApiError('expired', 'You did not begin this sign-in, or it has ended. Begin again.');
      await tx.manager.delete(ToolSignIn, { id: begun.id });
      return begun;
    });
    const attempt = this.authorities.open<Attempt>(signIn.attempt);
    const { serverUrl, issuer, client, scope, codeVerifier, oauth } = attempt;
    if (oauth === 'shared') requireScope(person, 'admin');
    const grant = { authorizationCode: code, iss, codeVerifier, redirectUri: this.redirectUri() };
    const authority = await this.authorities.of(person);
    const tokens = await authority.redeem(issuer, client, grant).catch(async (error: unknown) => {
      if (error instanceof SignInRefused && error.reason === 'invalid_client')
        await this.database.transaction((tx) => this.forgetRegistration(tx, signIn.serverId, client));
      throw error;
    });
    return this.database.transaction(async (tx) => {
      const server = await this.lock(tx, person, signIn.serverId, attempt);
      const authorisation = { serverUrl, issuer, client, tokens };
      return { server, connection: await this.connections.store(tx, person, server, authorisation, scope) };
    });
  }

  /** A request without a token makes the server say where its metadata is, and which scope it wants. */
  private async discover(server: ServerAccess): Promise<Issuer> {
    const challenge = await this.client.list({ ...server, token: null }, PROBE_MS).then(
      () => undefined,
      (error: unknown) => {
        if (error instanceof Challenge) return error.header;
        throw error;
      },
    );
    return (await this.authorities.of(server)).discover(server.url, challenge);
  }

  /** An administrator's sign-in registers anew, which mends a registration that the other side has forgotten. */
  private knownClient(
    { role }: Person,
    { oauthClient: stored }: ToolServer,
    { tokenUrl }: Issuer,
    scope: string,
  ): Client | undefined {
    if (!stored) return undefined;
    const { registeredFor, sealed } = stored;
    if (!registeredFor) {
      if (stored.tokenUrl === tokenUrl || !stored.hasSecret) return this.authorities.open(sealed);
      throw conflict(
        "The tool server's sign-in has moved. An administrator must enter its client secret again.",
      );
    }
    if (role === 'admin' || stored.tokenUrl !== tokenUrl || registeredFor !== this.purposeOf(scope))
      return undefined;
    const client = this.authorities.open<Client>(sealed);
    return (client.client_secret_expires_at || Infinity) * 1000 > Date.now() ? client : undefined;
  }

  private redirectUri(): string {
    return this.settings.publicUrl + RETURN_PAGE;
  }

  private purposeOf(scope: string): string {
    return `${this.redirectUri()} ${scope}`;
  }

  private registration({ client, issuer: { tokenUrl }, scope }: Attempt): OAuthClient {
    const { client_id: id, client_secret: secret } = client;
    const sealed = this.authorities.seal(client);
    return { id, hasSecret: Boolean(secret), tokenUrl, registeredFor: this.purposeOf(scope), sealed };
  }

  private async forgetRegistration(tx: Tx, id: string, { client_id: clientId }: Client): Promise<void> {
    const server = await tx.lock(ToolServer, { id });
    if (server?.oauthClient?.registeredFor && server.oauthClient.id === clientId)
      await tx.update(server, { oauthClient: null });
  }

  /** Nothing of a sign-in is stored if the person or the server has changed while it was under way. */
  private async lock(tx: Tx, person: Person, id: string, attempt: Attempt): Promise<ToolServer> {
    if (attempt.oauth === 'shared') await lockAsAdministrator(tx, person);
    await lockPerson(tx, person);
    const server = found(await tx.lock(ToolServer, { id }), 'tool server');
    const set = setClientOf(server);
    const isOtherClient = set && set.id !== attempt.client.client_id;
    if (server.url !== attempt.serverUrl || server.oauth !== attempt.oauth || isOtherClient)
      throw conflict('The tool server was changed meanwhile. Begin again.');
    return server;
  }
}
