import { Injectable } from '@nestjs/common';
import { Bot } from '../../../bots/registry/bot.entity.js';
import { presentRevision, revise } from '../../../bots/registry/revisions/revise.js';
import { audit, auditChanges, initial } from '../../../people/audit/audit.js';
import { lockAsAdministrator } from '../../../people/identity/users/user-lookup.js';
import { Actor, PersonActor } from '../../../platform/actor.js';
import { distinct, omit } from '../../../platform/collections.js';
import { Queryable } from '../../../platform/database/statement.js';
import { changesOf, Tx } from '../../../platform/database/transaction.js';
import { ApiError, conflict, found, invalid } from '../../../platform/errors.js';
import { Page, PageQuery, readPage } from '../../../platform/paging.js';
import { ServerAccess } from '../client/tool-client.js';
import { Grant } from '../grants/grant.entity.js';
import { ConnectionsService } from '../oauth/connections.service.js';
import { ToolPolicy } from '../tool-policy.js';
import { isLocalProgram, SurveyedTool, ToolAddress } from '../tool.js';
import { relist, toolChanges, withCeilings } from './ceilings.js';
import { Audience, setClientOf, ToolServer } from './tool-server.entity.js';

const MOST_SERVERS = 50;
/** The audit log says that the headers changed, and no more. */
const SEALED = '(sealed)';

/** What a server listed when it was asked, which happens outside any transaction. */
export interface Survey extends ServerAccess, Partial<Pick<ToolServer, 'oauth' | 'oauthClient'>> {
  /** Missing where the server cannot be asked before somebody signs in. */
  listed?: SurveyedTool[];
}

export interface ServerChange {
  /** The server as it was read before the survey. */
  seen: ToolServer;
  survey?: Survey;
  name?: string;
  availableTo?: Audience;
  ceilings?: Record<string, ToolPolicy>;
}

/** A URL's path and query may hold a key, so the audit log gets neither. */
const originOf = (url: string): string => new URL(url).origin;

/** The file has the last word on how its servers are reached. A program has no headers, and no sign-in. */
export function requireChangeable(server: ToolServer, patch: object): void {
  const isFixed = (field: string): boolean =>
    isLocalProgram(server)
      ? !['availableTo', 'ceilings'].includes(field)
      : /^(name|url|header.*)$/.test(field);
  const [field] = Object.entries(patch).find(([field, value]) => value !== undefined && isFixed(field)) ?? [];
  if (server.isFromFile && field)
    throw invalid(field, 'cannot be changed for a server from TOOL_SERVERS_FILE');
}

/** What a connection holds for. */
const termsOf = (server: ToolServer): string =>
  JSON.stringify([server.url, server.oauth, setClientOf(server)?.id]);

function clientInLog(server: ToolServer): { clientId: string | null; clientSecret: string | null } {
  const client = setClientOf(server);
  return { clientId: client?.id ?? null, clientSecret: client?.hasSecret ? client.sealed : null };
}

/** A server's grants go with it, which is a revision of each bot that had one. Bots are locked before servers. */
async function reviseBotsWithout(tx: Tx, person: PersonActor, serverId: string): Promise<void> {
  const grants = await tx.manager.find(Grant, { where: { serverId }, order: { botId: 'ASC' } });
  for (const id of distinct(grants.map(({ botId }) => botId))) {
    const bot = await tx.lock(Bot, { id, organisationId: person.organisationId });
    if (!bot) continue;
    const tools = (await presentRevision(tx, bot)).tools as ToolAddress[];
    await revise(tx, person, bot, { tools: tools.filter((tool) => tool.serverId !== serverId) });
  }
}

@Injectable()
export class ToolServersService {
  constructor(private readonly connections: ConnectionsService) {}

  list({ manager }: Queryable, { organisationId }: Actor, query: PageQuery): Promise<Page<ToolServer>> {
    return readPage(
      manager.createQueryBuilder(ToolServer, 'server').where({ organisationId }),
      query,
      'oldest first',
    );
  }

  async read({ manager }: Queryable, { organisationId }: Actor, id: string): Promise<ToolServer> {
    return found(await manager.findOneBy(ToolServer, { id, organisationId }), 'tool server');
  }

  async create(
    tx: Tx,
    admin: PersonActor,
    { name, availableTo }: Pick<ToolServer, 'name' | 'availableTo'>,
    { listed = [], oauth = null, oauthClient = null, ...access }: Survey,
  ): Promise<ToolServer> {
    const { organisationId } = admin;
    await lockAsAdministrator(tx, admin);
    if ((await tx.manager.countBy(ToolServer, { organisationId })) >= MOST_SERVERS)
      throw new ApiError(
        'limit_reached',
        `An organisation may have ${MOST_SERVERS} tool servers. Remove one first.`,
      );
    const listing = relist({ tools: [], bannedNames: [] }, listed);
    const server = await tx.insertLast(ToolServer, organisationId, {
      name,
      availableTo,
      oauth,
      oauthClient,
      ...access,
      ...listing,
      isFromFile: false,
      withdrawnAt: null,
    });
    const values = { name, availableTo, url: originOf(server.url), headers: server.headers && SEALED };
    const signIn = oauth && { oauth, clientId: oauthClient?.id ?? null };
    await audit(tx, admin, 'tool_server.created', server.id, initial({ ...values, ...signIn }));
    return server;
  }

  /** The actor is an administrator, or the system when a bot's run finds that the tools have changed. */
  async update(
    tx: Tx,
    actor: Actor,
    { seen, survey, ceilings = {}, ...patch }: ServerChange,
  ): Promise<ToolServer> {
    if (actor.type === 'user') await lockAsAdministrator(tx, actor);
    const server = await this.lock(tx, actor, seen.id);
    const before = { ...server };
    if (survey && (termsOf(server) !== termsOf(seen) || server.headers !== seen.headers))
      throw conflict("The server's URL or headers were changed meanwhile. Try again.");

    const { tools, unusableTools, bannedNames } = survey?.listed ? relist(server, survey.listed) : server;
    const values = {
      ...patch,
      url: survey?.url,
      headers: survey?.headers,
      oauth: survey?.oauth,
      oauthClient: survey?.oauthClient,
      unusableTools,
      bannedNames,
      tools: withCeilings(tools, ceilings),
    };
    const changes = omit(
      await tx.update(server, values),
      'tools',
      'unusableTools',
      'bannedNames',
      'oauthClient',
    );
    if (termsOf(server) !== termsOf(before)) await this.connections.endAll(tx, actor, server.id);
    Object.assign(changes, changesOf(clientInLog(before), clientInLog(server)));
    if (changes.url) changes.url = { from: originOf(before.url), to: originOf(server.url) };
    for (const secret of [changes.headers, changes.clientSecret])
      if (secret) Object.assign(secret, { from: secret.from && SEALED, to: secret.to && SEALED });
    await auditChanges(tx, actor, 'tool_server.updated', server.id, {
      ...changes,
      ...toolChanges(before.tools, server.tools),
    });
    return server;
  }

  async delete(tx: Tx, admin: PersonActor, id: string): Promise<void> {
    await lockAsAdministrator(tx, admin);
    await reviseBotsWithout(tx, admin, id);
    if ((await this.lock(tx, admin, id)).isFromFile)
      throw conflict('This server comes from a file. Remove it there, and restart Botyard.');
    await this.connections.endAll(tx, admin, id);
    await tx.manager.delete(ToolServer, { id });
    await audit(tx, admin, 'tool_server.deleted', id);
  }

  private async lock(tx: Tx, { organisationId }: Actor, id: string): Promise<ToolServer> {
    return found(await tx.lock(ToolServer, { id, organisationId }), 'tool server');
  }
}
