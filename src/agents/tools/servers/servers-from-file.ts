import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { audit, auditChanges, initial } from '../../../people/audit/audit.js';
import { FirstOrganisation } from '../../../people/identity/first-organisation.js';
import { Actor, systemActor } from '../../../platform/actor.js';
import { Settings } from '../../../platform/config/settings.js';
import { ServerInFile } from '../../../platform/config/tool-servers-file.js';
import { Database } from '../../../platform/database/database.js';
import { Tx } from '../../../platform/database/transaction.js';
import { headersAsText } from '../../../platform/outside/service-headers.js';
import { ServiceSecrets } from '../../../platform/outside/service-secrets.js';
import { ConnectionsService } from '../oauth/connections.service.js';
import { urlOfProgram } from '../tool.js';
import { ToolServer } from './tool-server.entity.js';

const urlOf = (name: string, entry: ServerInFile): string =>
  'url' in entry ? entry.url : urlOfProgram(name);

/** Lists the servers of `TOOL_SERVERS_FILE` for the first organisation. It starts none of them. */
@Injectable()
export class ServersFromFile {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly secrets: ServiceSecrets,
    private readonly firstOrganisation: FirstOrganisation,
    private readonly connections: ConnectionsService,
  ) {}

  async list(): Promise<void> {
    const organisationId = await this.firstOrganisation.id(this.database);
    if (!organisationId) return;
    const actor = systemActor(organisationId);
    const { toolServers } = this.settings;
    await this.database.transaction(async (tx) => {
      await tx.lockName('tool servers file');
      const where = { organisationId, isFromFile: true };
      const known = await tx.manager.find(ToolServer, { where, withDeleted: true });
      const gone = new Set(known.filter(({ withdrawnAt }) => !withdrawnAt));
      for (const [name, entry] of toolServers) {
        // At another origin it is another server, which gets neither the trust nor the tokens of the last.
        const { origin } = new URL(urlOf(name, entry));
        const server = known.find((stored) => stored.name === name && new URL(stored.url).origin === origin);
        await (server ? this.renew(tx, actor, server, entry) : this.add(tx, actor, name, entry));
        if (server) gone.delete(server);
      }
      for (const server of gone) {
        await this.connections.endAll(tx, actor, server.id);
        await tx.update(server, { withdrawnAt: new Date(), headers: null });
        await audit(tx, actor, 'tool_server.deleted', server.id);
      }
    });
  }

  private async add(tx: Tx, actor: Actor, name: string, entry: ServerInFile): Promise<void> {
    const { organisationId } = actor;
    const values = { name, availableTo: 'admins', isFromFile: true } as const;
    const { id } = await tx.insertLast(ToolServer, organisationId, {
      ...values,
      ...this.accessOf(name, entry, null),
      organisationId,
      oauth: null,
      oauthClient: null,
      tools: [],
      unusableTools: [],
      bannedNames: [],
      withdrawnAt: null,
    });
    await audit(tx, actor, 'tool_server.created', id, initial(values));
  }

  private async renew(tx: Tx, actor: Actor, server: ToolServer, entry: ServerInFile): Promise<void> {
    const access = this.accessOf(server.name, entry, server.headers);
    const changes = await tx.update(server, { ...access, withdrawnAt: null });
    if (changes.url) await this.connections.endAll(tx, actor, server.id);
    // The values may hold keys.
    const changed = Object.keys(changes).map(
      (field) => [field, { from: null, to: '(from the file)' }] as const,
    );
    await auditChanges(tx, actor, 'tool_server.updated', server.id, Object.fromEntries(changed));
  }

  private accessOf(
    name: string,
    entry: ServerInFile,
    sealed: string | null,
  ): Pick<ToolServer, 'url' | 'headers'> {
    const [url, headers] = [urlOf(name, entry), 'url' in entry ? entry.headers : {}];
    // Sealing gives another text each time. What another `SECRET_KEY` sealed has no names.
    const isSame =
      this.secrets.headerNamesIn(sealed).length > 0 &&
      isDeepStrictEqual(this.secrets.openHeaders(sealed), headers);
    return { url, headers: isSame ? sealed : this.secrets.seal(headersAsText(headers)) };
  }
}
