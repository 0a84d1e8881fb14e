import { Injectable } from '@nestjs/common';
import { Any, Not } from 'typeorm';
import { findAnyBot } from '../bots/registry/bot-lookup.js';
import { Bot } from '../bots/registry/bot.entity.js';
import { Hooks } from '../hooks/hooks.js';
import { audit, auditChanges, initial } from '../people/audit/audit.js';
import { FirstOrganisation } from '../people/identity/first-organisation.js';
import { Actor, PersonActor } from '../platform/actor.js';
import { Database } from '../platform/database/database.js';
import { Queryable } from '../platform/database/statement.js';
import { Tx } from '../platform/database/transaction.js';
import { ApiError, conflict, found, invalid } from '../platform/errors.js';
import { requireWithinReach } from '../platform/outside/outside-client.js';
import { ServiceSecrets } from '../platform/outside/service-secrets.js';
import { Page, PageQuery, readPage } from '../platform/paging.js';
import { Signals } from '../platform/signals/signals.js';
import { BRIDGE_CHANGED } from './bridge-health.js';
import { BridgeAudience, Bridge } from './bridge.entity.js';
import { Credentials, PlatformConnections, hasSameCredentials, PLATFORM_TITLES } from './connections.js';
import { Listener } from './inbox/listener.js';
import { Outbox } from './outbox/outbox.js';
import { PlatformFailure, PlatformName } from './platform.js';

const CHECK_MS = 15_000;
/** The audit log says that a token changed, and no more. */
const SEALED = '(sealed)';

export interface BridgeTokens {
  token?: string;
  appToken?: string;
  apiUrl?: string;
}

/** Credentials that the platform has just accepted. */
export type Checked = Credentials & Pick<Bridge, 'identity' | 'realm'>;

export interface BridgeChange {
  /** The bridge as it was when the check began. */
  seen: Bridge;
  checked?: Checked;
  audience?: BridgeAudience;
  isPaused?: boolean;
}

@Injectable()
export class BridgesService {
  constructor(
    private readonly database: Database,
    private readonly secrets: ServiceSecrets,
    private readonly firstOrganisation: FirstOrganisation,
    private readonly connections: PlatformConnections,
    private readonly listener: Listener,
    private readonly outbox: Outbox,
    private readonly signals: Signals,
    hooks: Hooks,
  ) {
    hooks.on('botsStopped', 'bridges', async (tx, { botIds, reason, actor }) => {
      if (reason !== 'deleted') return;
      for (const { id } of await tx.manager.findBy(Bridge, { botId: Any(botIds) }))
        await this.delete(tx, actor, id);
    });
  }

  list({ organisationId }: Actor, query: PageQuery): Promise<Page<Bridge>> {
    const rows = this.database.manager.createQueryBuilder(Bridge, 'bridge').where({ organisationId });
    return readPage(rows, query, 'oldest first');
  }

  async read({ manager }: Queryable, { organisationId }: Actor, id: string): Promise<Bridge> {
    return found(await manager.findOneBy(Bridge, { id, organisationId }), 'bridge');
  }

  async checkNew(
    admin: PersonActor,
    given: BridgeTokens & { botId: string; platform: PlatformName },
  ): Promise<Checked> {
    const { organisationId } = admin;
    const { platform } = given;
    await findAnyBot(this.database, admin, given.botId);
    const { defaultApiUrl } = await this.connections.platformOf(platform);
    const apiUrl = await this.readApiUrl(organisationId, given.apiUrl ?? defaultApiUrl);
    const [token, appToken] = [this.secrets.seal(given.token)!, this.secrets.seal(given.appToken)];
    return this.check({ organisationId, platform, apiUrl, token, appToken });
  }

  async checkChange(bridge: Bridge, given: BridgeTokens): Promise<Checked> {
    const { organisationId, platform, identity } = bridge;
    const apiUrl = await this.readApiUrl(organisationId, given.apiUrl ?? bridge.apiUrl);
    const resealed = (field: 'token' | 'appToken'): string | null =>
      this.secrets.reseal({
        field,
        from: bridge.apiUrl,
        to: apiUrl,
        stored: bridge[field],
        given: given[field],
      });
    const [token, appToken] = [resealed('token')!, resealed('appToken')];
    const checked = await this.check({ organisationId, platform, apiUrl, token, appToken });
    // Its chats and its posts mean nothing to another account.
    if (
      checked.identity.accountId !== identity.accountId ||
      checked.identity.workspaceId !== identity.workspaceId
    )
      throw invalid('token', `must be a token of @${identity.handle}. Another account needs a new bridge`);
    return checked;
  }

  async create(
    tx: Tx,
    admin: PersonActor,
    checked: Checked,
    botId: string,
    audience: BridgeAudience,
  ): Promise<Bridge> {
    await tx.lock(Bot, { id: botId });
    await findAnyBot(tx, admin, botId);
    const { organisationId, platform, apiUrl, identity } = checked;
    const unset = { state: 'connecting', lastError: null, lastErrorAt: null } as const;
    const bridge = await tx.insertLast(Bridge, organisationId, { ...checked, ...unset, botId, audience });
    await this.requireOwnToken(tx, bridge);
    const name = `${PLATFORM_TITLES[platform]}: @${identity.handle}`;
    await audit(tx, admin, 'bridge.created', bridge.id, initial({ name, botId, apiUrl, audience }));
    this.listener.start(tx, bridge);
    return bridge;
  }

  async update(
    tx: Tx,
    admin: PersonActor,
    { seen, checked, audience, isPaused }: BridgeChange,
  ): Promise<Bridge> {
    const bridge = await this.lock(tx, admin, seen.id);
    if (checked && !hasSameCredentials(bridge, seen))
      throw conflict('The bridge was changed meanwhile. Try again.');
    const { token, appToken, apiUrl, audience: whom } = await tx.update(bridge, { ...checked, audience });
    const sealed = { from: SEALED, to: SEALED };
    await auditChanges(tx, admin, 'bridge.updated', bridge.id, {
      ...(token && { token: sealed }),
      ...(appToken && { appToken: sealed }),
      ...(apiUrl && { apiUrl }),
      ...(whom && { audience: whom }),
    });
    if (isPaused) {
      await auditChanges(tx, admin, 'bridge.paused', bridge.id, await tx.update(bridge, { state: 'paused' }));
      this.signals.sendAfterCommit(tx, BRIDGE_CHANGED, bridge.id);
      return bridge;
    }
    if (!checked || (hasSameCredentials(bridge, seen) && bridge.state !== 'paused')) return bridge;

    await this.requireOwnToken(tx, bridge);
    if (bridge.state === 'paused') await audit(tx, admin, 'bridge.resumed', bridge.id);
    await tx.update(bridge, { state: 'connecting', lastError: null, lastErrorAt: null });
    this.signals.sendAfterCommit(tx, BRIDGE_CHANGED, bridge.id);
    this.listener.start(tx, bridge);
    await this.outbox.resume(tx, bridge);
    return bridge;
  }

  /** Its mirrors stay, with their messages. */
  async delete(tx: Tx, admin: PersonActor, id: string): Promise<void> {
    await this.lock(tx, admin, id);
    await tx.manager.delete(Bridge, { id });
    await audit(tx, admin, 'bridge.deleted', id);
    this.signals.sendAfterCommit(tx, BRIDGE_CHANGED, id);
  }

  private async check(credentials: Credentials): Promise<Checked> {
    const { platform, appToken, apiUrl } = credentials;
    const { needsAppToken } = await this.connections.platformOf(platform);
    if (needsAppToken !== (appToken !== null))
      throw invalid(
        'appToken',
        `is ${needsAppToken ? 'required' : 'not used'} for ${PLATFORM_TITLES[platform]}`,
      );
    const identity = await this.connections.use(credentials, { limitMs: CHECK_MS }, (connection) =>
      connection.identify(),
    );
    if (!(identity instanceof PlatformFailure))
      return { ...credentials, identity, realm: `${apiUrl} ${identity.workspaceId}`.trim() };
    const { kind, message, details } = identity;
    if (kind !== 'revoked') throw new ApiError('upstream_error', message);
    throw new ApiError('invalid_request', message, [{ field: details.field ?? 'token', message }]);
  }

  /** Two bridges with one token, or with one Slack app in two workspaces, would each get some of its updates. */
  private async requireOwnToken(
    tx: Tx,
    { id, organisationId, apiUrl, token, appToken }: Bridge,
  ): Promise<void> {
    const others = await tx.manager.findBy(Bridge, {
      organisationId,
      apiUrl,
      id: Not(id),
      state: Not('paused'),
    });
    const areSame = (one: string | null, other: string | null): boolean =>
      one !== null && this.secrets.open(one) === this.secrets.open(other);
    if (others.some((other) => areSame(token, other.token) || areSame(appToken, other.appToken)))
      throw conflict('Another bridge uses this token.');
  }

  private async readApiUrl(organisationId: string, given: string): Promise<string> {
    const { origin, pathname, username, password, search } = new URL(given);
    // The URL is shown and audited, so it must have no place for a secret.
    if (username || password || search) throw invalid('apiUrl', 'must have no user name, password or query');
    requireWithinReach('apiUrl', given, await this.firstOrganisation.reachOf(this.database, organisationId));
    return origin + pathname.replace(/\/+$/, '');
  }

  private async lock(tx: Tx, { organisationId }: Actor, id: string): Promise<Bridge> {
    return found(await tx.lock(Bridge, { id, organisationId }), 'bridge');
  }
}
