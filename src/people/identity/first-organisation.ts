import { Injectable } from '@nestjs/common';
import { Settings } from '../../platform/config/settings.js';
import { Queryable } from '../../platform/database/statement.js';
import { ServiceReach } from '../../platform/outside/outside-client.js';
import { Organisation } from './organisation.entity.js';

/** The organisation made at the first start, which belongs to whoever runs the server. */
@Injectable()
export class FirstOrganisation {
  private knownId?: string;

  constructor(private readonly settings: Settings) {}

  async id({ manager }: Queryable): Promise<string | undefined> {
    this.knownId ??= (await manager.find(Organisation, { order: { createdAt: 'ASC' }, take: 1 }))[0]?.id;
    return this.knownId;
  }

  /** How far an organisation's model providers and tool servers may be, by `ALLOW_PRIVATE_SERVICES`. */
  async reachOf(db: Queryable, organisationId: string): Promise<ServiceReach> {
    const { allowPrivateServices: whose } = this.settings;
    const isAllowed =
      whose === 'first-organisation' ? organisationId === (await this.id(db)) : whose === 'all';
    return isAllowed ? 'private' : 'public';
  }
}
