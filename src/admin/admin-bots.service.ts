import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { BotLifecycle } from '../bots/registry/bot-lifecycle.js';
import { Bot } from '../bots/registry/bot.entity.js';
import { SpendService } from '../bots/registry/spend/spend.service.js';
import { loadParticipants } from '../chat/conversations/participants.js';
import { Person } from '../people/identity/access/person.js';
import { Organisation } from '../people/identity/organisation.entity.js';
import { User } from '../people/identity/users/user.entity.js';
import { Database } from '../platform/database/database.js';
import { Queryable } from '../platform/database/statement.js';
import { conflict, found, invalid } from '../platform/errors.js';
import { requireSomeField } from '../platform/input/input.pipe.js';
import { mapPage, Page, PageQuery, readPage } from '../platform/paging.js';
import { AdminBotView, GovernBot } from './admin-bot.dto.js';

@Injectable()
export class AdminBotsService {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: BotLifecycle,
    private readonly spend: SpendService,
  ) {}

  async list({ organisationId }: Person, query: PageQuery): Promise<Page<AdminBotView>> {
    const rows = this.database.manager
      .createQueryBuilder(Bot, 'bot')
      .where({ organisationId, deletedAt: IsNull() });
    const page = await readPage(rows, query, 'oldest first');
    return mapPage(page, await this.loadViews(this.database, page.data));
  }

  govern(admin: Person, id: string, patch: GovernBot): Promise<AdminBotView> {
    requireSomeField(patch);
    const { organisationId } = admin;
    const { isActive, ownerUserId, adminMaxSpendMicroCents } = patch;
    return this.database.transaction(async (tx) => {
      // Deactivating a person takes this lock too, so no bot comes on under an owner who is leaving.
      await tx.lock(Organisation, { id: organisationId });
      const newOwner =
        ownerUserId && (await tx.lock(User, { id: ownerUserId, organisationId, isActive: true }));
      const bot = found(await tx.lock(Bot, { id, organisationId, deletedAt: IsNull() }), 'bot');
      if (newOwner) await this.lifecycle.handOver(tx, admin, bot, newOwner);
      else if (ownerUserId) throw invalid('ownerUserId', 'must be an active person in this organisation');
      if (isActive && !(await tx.manager.existsBy(User, { id: bot.ownerUserId, isActive }))) {
        throw conflict("The bot's owner is deactivated. Give the bot a new owner first.");
      }
      if (isActive !== undefined) await this.lifecycle.switch(tx, admin, bot, isActive);
      if (adminMaxSpendMicroCents !== undefined)
        await this.spend.setAdminCap(tx, admin, bot, adminMaxSpendMicroCents);
      return (await this.loadViews(tx, [bot]))(bot);
    });
  }

  private async loadViews(db: Queryable, bots: Bot[]): Promise<(bot: Bot) => AdminBotView> {
    const participant = await loadParticipants(
      db,
      bots.map(({ ownerUserId }) => ownerUserId),
    );
    const spendOf = await this.spend.ofEach(db, bots);
    return (bot) => ({
      id: bot.id,
      name: bot.name,
      avatar: bot.avatar,
      visibility: bot.visibility,
      ownerUserId: bot.ownerUserId,
      ownerName: participant(bot.ownerUserId).name,
      isActive: bot.isActive,
      spentMicroCents: spendOf(bot).spentMicroCents,
      maxSpendMicroCents: bot.maxSpendMicroCents,
      adminMaxSpendMicroCents: bot.adminMaxSpendMicroCents,
      createdAt: bot.createdAt,
    });
  }
}
