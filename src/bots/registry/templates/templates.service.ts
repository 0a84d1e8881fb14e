import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { audit, initial } from '../../../people/audit/audit.js';
import { Person } from '../../../people/identity/access/person.js';
import { Database } from '../../../platform/database/database.js';
import { Queryable } from '../../../platform/database/statement.js';
import { forbidden, found, invalid } from '../../../platform/errors.js';
import { Claim } from '../../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../../platform/idempotency/idempotency.js';
import { isUuid } from '../../../platform/input/rules.js';
import { cursorKey, Page, PageQuery, toPage } from '../../../platform/paging.js';
import { findOwnBot } from '../bot-lookup.js';
import { profileOf } from '../profile.js';
import { STARTERS } from './starters.js';
import { TemplateShare } from './template-share.entity.js';
import { shareView, starterView, TemplateView } from './template.dto.js';

const starterIndex = (id?: string): number => STARTERS.findIndex((starter) => starter.id === id);

@Injectable()
export class TemplatesService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
  ) {}

  /** The starters, then the organisation's shares. */
  async list({ organisationId }: Person, query: PageQuery): Promise<Page<TemplateView>> {
    const lastId = cursorKey(query, (key) => isUuid(key) || starterIndex(key) >= 0);
    const pastStarters = lastId !== undefined && isUuid(lastId);
    const starters = pastStarters ? [] : STARTERS.slice(starterIndex(lastId) + 1);
    const shares = await this.database.manager.find(TemplateShare, {
      where: { organisationId, ...(pastStarters && { id: MoreThan(lastId) }) },
      order: { id: 'ASC' },
      take: query.limit + 1,
    });
    return toPage([...starters.map(starterView), ...shares.map(shareView)], query, ({ id }) => id);
  }

  async find({ manager }: Queryable, { organisationId }: Person, id: string): Promise<TemplateView> {
    const starter = STARTERS[starterIndex(id)];
    if (starter) return starterView(starter);
    const share = isUuid(id) && (await manager.findOneBy(TemplateShare, { id, organisationId }));
    if (!share) throw invalid('templateId', 'must be an id from GET /bot-templates');
    return shareView(share);
  }

  share(person: Person, botId: string, claim?: Claim): Promise<TemplateView> {
    return this.idempotency.once(claim, async (tx) => {
      const profile = profileOf(await findOwnBot(tx, person, botId));
      const { organisationId, userId: sharedByUserId } = person;
      const share = await tx.insertLast(TemplateShare, organisationId, {
        organisationId,
        sharedByUserId,
        profile,
      });
      await audit(tx, person, 'template.shared', share.id, initial({ botId, name: profile.name }));
      return shareView(share);
    });
  }

  withdraw(person: Person, id: string): Promise<void> {
    if (starterIndex(id) >= 0) throw forbidden('A starter template cannot be deleted.');
    return this.database.transaction(async (tx) => {
      const where = { id, organisationId: person.organisationId };
      const share = found(isUuid(id) ? await tx.lock(TemplateShare, where) : null, 'template');
      if (share.sharedByUserId !== person.userId && person.scope !== 'admin') {
        throw forbidden('Only the person who shared a template, or an administrator, may delete it.');
      }
      await tx.manager.delete(TemplateShare, where);
      await audit(tx, person, 'template.deleted', share.id);
    });
  }
}
