import { setTimeout as sleep } from 'node:timers/promises';
import { BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { systemActor } from '../../../platform/actor.js';
import { Database } from '../../../platform/database/database.js';
import { isOutage, isTurnedAway } from '../../../platform/database/failures.js';
import { prepared } from '../../../platform/database/statement.js';
import { conflict } from '../../../platform/errors.js';
import { GRACE_MS, Shutdown } from '../../../platform/shutdown.js';
import { Challenge } from '../client/server-fault.js';
import { ToolServer } from '../servers/tool-server.entity.js';
import { Authorisation, Authorities } from './authorities.js';
import { ToolConnection } from './connection.entity.js';
import { ConnectionsService } from './connections.service.js';
import { NotAllowed, NotConnected, SignInRefused } from './refusals.js';

const LOOK_AGAIN_MS = 100;

/** $1 the connection, $2 its tokens as they were read. A claim outlasts the 10 seconds that its request may take. */
const CLAIM_REFRESH = prepared<{ id: string }>(
  'claim-token-refresh',
  `UPDATE tool_connections SET refreshing_until = now() + interval '20 seconds'
   WHERE id = $1 AND authorisation = $2 AND coalesce(refreshing_until < now(), true) RETURNING id`,
);

/**
 * Gives work with a tool server its access token. A refresh token may be good for one use, so a node claims the
 * connection before it spends it, and other nodes wait for what it stores. If it dies first, the next one tries the old
 * token: a server that refuses it ends the connection, and the person is asked to connect again.
 */
@Injectable()
export class TokenKeeper implements BeforeApplicationShutdown {
  /** By the sealed tokens that they replace. They heed no caller's signal, since a lost answer loses the account. */
  private readonly refreshes = new Map<string, Promise<ToolConnection>>();

  constructor(
    private readonly database: Database,
    private readonly authorities: Authorities,
    private readonly connections: ConnectionsService,
    private readonly shutdown: Shutdown,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.allSettled(this.refreshes.values());
  }

  /**
   * Runs `work` with the token that the server takes for this person, if it takes one. A request that was refused for
   * its token has done nothing, so it is sent again after a refresh. Throws `NotConnected` when a sign-in is needed.
   */
  async withToken<Result>(
    server: ToolServer,
    userId: string | undefined,
    work: (token?: string) => Promise<Result>,
  ): Promise<Result> {
    if (!server.oauth) return work();
    let connection = await this.connections.find(this.database, server, userId);
    if (!connection) throw new NotConnected(server);
    const { staleAt = Infinity, refresh } = this.open(server, connection).tokens;
    const isStale = refresh !== undefined && staleAt <= Date.now();
    if (isStale) connection = await this.refreshed(server, connection);

    for (let isFresh = isStale; ; isFresh = true) {
      try {
        return await work(this.open(server, connection).tokens.access);
      } catch (error) {
        if (!(error instanceof Challenge)) throw error;
        if (error.status === 403) throw await this.stepUp(server, connection, error);
        if (isFresh) throw await this.lose(server, connection);
        connection = await this.refreshed(server, connection);
      }
    }
  }

  private open(server: ToolServer, { authorisation }: ToolConnection): Authorisation {
    const held = this.authorities.open<Authorisation>(authorisation);
    if (held.serverUrl !== server.url) throw conflict("The tool server's URL was changed meanwhile.");
    return held;
  }

  private refreshed(server: ToolServer, seen: ToolConnection): Promise<ToolConnection> {
    const key = seen.authorisation;
    const refresh =
      this.refreshes.get(key) ?? this.refreshOrWait(server, seen).finally(() => this.refreshes.delete(key));
    this.refreshes.set(key, refresh);
    return refresh;
  }

  private async refreshOrWait(server: ToolServer, seen: ToolConnection): Promise<ToolConnection> {
    // It may have to load the SDK, which must not use up the claim.
    const authority = await this.authorities.of(server);
    while ((await this.database.run(CLAIM_REFRESH, [seen.id, seen.authorisation])).length === 0) {
      const now = await this.connections.find(this.database, server, seen.userId);
      if (!now) throw new NotConnected(server);
      if (now.authorisation !== seen.authorisation) return now;
      await sleep(LOOK_AGAIN_MS);
    }
    const held = this.open(server, seen);
    if (!held.tokens.refresh) throw await this.lose(server, seen);
    let { authorisation } = seen;
    try {
      const client = this.authorities.clientOf(server, held);
      const tokens = await authority.refresh(held.issuer, client, held.tokens.refresh);
      authorisation = this.authorities.seal({ ...held, tokens });
      return { ...seen, authorisation };
    } catch (error) {
      throw error instanceof SignInRefused && error.isFinal ? await this.lose(server, seen) : error;
    } finally {
      await this.store(seen, authorisation);
    }
  }

  /** Ends a claim. It keeps trying through an outage of the database, because the new tokens are nowhere else. */
  private async store(seen: ToolConnection, authorisation: string): Promise<void> {
    const claimed = { id: seen.id, authorisation: seen.authorisation };
    for (let giveUpAt = Infinity; ;) {
      if (this.shutdown.begun) giveUpAt = Math.min(giveUpAt, Date.now() + GRACE_MS);
      try {
        await this.database.manager.update(ToolConnection, claimed, { authorisation, refreshingUntil: null });
        return;
      } catch (error) {
        if (Date.now() > giveUpAt || !(isOutage(error) || isTurnedAway(error))) throw error;
        await sleep(LOOK_AGAIN_MS);
      }
    }
  }

  /** Notes a scope that the server demands. One that was asked for already is refused for good. */
  private async stepUp(server: ToolServer, connection: ToolConnection, challenge: Challenge): Promise<Error> {
    const { id, scope, wantedScope: before } = connection;
    const { widerScope } = await import('./authority.js');
    if (!widerScope(scope, challenge.header)) return new NotAllowed(server);
    const wantedScope = widerScope(before ?? scope, challenge.header);
    if (wantedScope)
      await this.database.transaction((tx) => this.connections.want(tx, server, id, wantedScope));
    return new NotConnected(server, true);
  }

  private async lose(server: ToolServer, { id, authorisation }: ToolConnection): Promise<NotConnected> {
    const system = systemActor(server.organisationId);
    await this.database.transaction((tx) => this.connections.lose(tx, system, { id, authorisation }));
    return new NotConnected(server);
  }
}
