import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { FirstOrganisation } from '../../../people/identity/first-organisation.js';
import { PersonActor, systemActor } from '../../../platform/actor.js';
import { Database } from '../../../platform/database/database.js';
import { invalid } from '../../../platform/errors.js';
import { Log } from '../../../platform/log.js';
import { requireWithinReach } from '../../../platform/outside/outside-client.js';
import { HeadersChange, ServiceSecrets } from '../../../platform/outside/service-secrets.js';
import { ServerAccess, ToolClient } from '../client/tool-client.js';
import { OAuthChange, SignIns } from '../oauth/sign-ins.js';
import { TokenKeeper } from '../oauth/token-keeper.js';
import { isLocalProgram, SurveyedTool } from '../tool.js';
import { relist } from './ceilings.js';
import { ToolServer } from './tool-server.entity.js';
import { Survey, ToolServersService } from './tool-servers.service.js';

const ADMINISTRATOR_WAITS_MS = 15_000;
const RUN_WAITS_MS = 5000;
const REMEMBER_MS = 15_000;

/** Asks servers what tools they have: for an administrator, and before a bot's model is offered them. */
@Injectable()
export class Surveyor {
  private readonly checks = new LRUCache<string, Promise<boolean>>({ max: 1000, ttl: REMEMBER_MS });

  constructor(
    private readonly database: Database,
    private readonly secrets: ServiceSecrets,
    private readonly firstOrganisation: FirstOrganisation,
    private readonly client: ToolClient,
    private readonly servers: ToolServersService,
    private readonly signIns: SignIns,
    private readonly tokens: TokenKeeper,
    private readonly log: Log,
  ) {}

  /** Surveys a server as it will be after an administrator's change. */
  async survey(
    stored: ServerAccess & Pick<ToolServer, 'oauth' | 'oauthClient'> & { id?: string },
    given: HeadersChange & OAuthChange,
  ): Promise<Survey> {
    const { id, organisationId } = stored;
    const { url = stored.url, oauth = stored.oauth } = given;
    const { username, password } = new URL(url);
    if (username || password)
      throw invalid('url', 'must not hold a user name or password; send them in headers');
    if (!isLocalProgram({ url }))
      requireWithinReach('url', url, await this.firstOrganisation.reachOf(this.database, organisationId));
    const access = { organisationId, url, headers: this.secrets.resealHeaders(stored, given) };
    if (oauth) {
      const oauthClient = await this.signIns.clientAfter(access, stored.oauthClient, given);
      return { ...access, oauth, oauthClient, listed: url === stored.url ? undefined : [] };
    }
    for (const field of ['clientId', 'clientSecret'] as const)
      if (given[field]) throw invalid(field, 'needs oauth');
    const listed = await this.client.list(access, ADMINISTRATOR_WAITS_MS);
    // The server has just answered, so the next run need not take it for down.
    if (id) this.checks.delete(id);
    return { ...access, oauth, oauthClient: null, listed };
  }

  /** Surveys a server as it is, with the administrator's own account if it is personal. */
  async surveyAs(admin: PersonActor, seen: ToolServer): Promise<Survey> {
    const survey = await this.read(seen, ADMINISTRATOR_WAITS_MS, admin.id);
    this.checks.delete(seen.id);
    return survey;
  }

  /** A server from the file has no tools until somebody looks. One that is slow to start is read in the background. */
  async readNewcomers(organisationId: string): Promise<void> {
    const fromFile = await this.database.manager.findBy(ToolServer, { organisationId, isFromFile: true });
    const checks = fromFile.filter(({ tools }) => tools.length === 0).map((server) => this.isUp(server));
    await Promise.race([Promise.all(checks), sleep(ADMINISTRATOR_WAITS_MS, undefined, { ref: false })]);
  }

  /** Also stores any change in the server's tools. Runs that ask at about the same time share one check. */
  isUp(server: ToolServer): Promise<boolean> {
    // What it lists to one person is not for everybody to read, and no other account is there to ask with.
    if (server.oauth === 'personal') return Promise.resolve(true);
    const check = this.checks.get(server.id) ?? this.check(server);
    this.checks.set(server.id, check, { noUpdateTTL: this.checks.has(server.id) });
    return check;
  }

  private async read(
    seen: ToolServer,
    timeoutMs: number,
    userId?: string,
  ): Promise<Survey & { listed: SurveyedTool[] }> {
    const { organisationId, url, headers } = seen;
    const listed = await this.tokens.withToken(seen, userId, (token) =>
      this.client.list({ ...seen, token }, timeoutMs),
    );
    return { organisationId, url, headers, listed };
  }

  private async check(seen: ToolServer): Promise<boolean> {
    try {
      const survey = await this.read(seen, RUN_WAITS_MS);
      const { tools, unusableTools } = relist(seen, survey.listed);
      if (!isDeepStrictEqual([tools, unusableTools], [seen.tools, seen.unusableTools]))
        await this.database.transaction((tx) =>
          this.servers.update(tx, systemActor(seen.organisationId), { seen, survey }),
        );
      return true;
    } catch (error) {
      this.log.warn('A tool server cannot be used', error, { toolServerId: seen.id });
      return false;
    }
  }
}
