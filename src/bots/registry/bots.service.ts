import { Injectable } from '@nestjs/common';
import { Brackets } from 'typeorm';
import { audit, auditChanges, initial } from '../../people/audit/audit.js';
import { Hooks } from '../../hooks/hooks.js';
import { Person } from '../../people/identity/access/person.js';
import { lockPerson } from '../../people/identity/users/lock-person.js';
import { Database } from '../../platform/database/database.js';
import { Tx } from '../../platform/database/transaction.js';
import { invalid } from '../../platform/errors.js';
import { Claim } from '../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../platform/idempotency/idempotency.js';
import { requireSomeField } from '../../platform/input/input.pipe.js';
import { mapPage, Page, readPage } from '../../platform/paging.js';
import { BotLifecycle, requireRoomForBot } from './bot-lifecycle.js';
import { findVisibleBot, lockOwnBot, visibleTo } from './bot-lookup.js';
import { BotQuery, BotView, botView, CreateBot, ProfileInput, UpdateBot } from './bot.dto.js';
import { Bot } from './bot.entity.js';
import { BLANK_PROFILE, Profile, profileOf } from './profile.js';
import { TemplatesService } from './templates/templates.service.js';

const NEW_BOT = {
  visibility: 'owner',
  notifyOnFinish: true,
  maxSpendMicroCents: null,
  adminMaxSpendMicroCents: null,
  tokenHash: null,
  tokenPrefix: null,
  avatarUrl: null,
  eventTypes: ['MESSAGE_CREATED'],
  deliveryMode: 'poll',
  webhookUrl: null,
  webhookSecret: null,
  contextSize: 0,
  isActive: true,
  deletedAt: null,
} satisfies Partial<Bot>;

function edited(profile: Profile, { label, avatar, ...input }: ProfileInput): Profile {
  if (label !== undefined && input.title !== undefined && label !== input.title) {
    throw invalid('label', 'is another name for title, so the two must not differ');
  }
  const merged = { ...profile, ...(label !== undefined && { title: label }), ...input };
  const { title, voice } = merged;
  return profileOf({
    ...merged,
    title: title || null,
    voice: voice || null,
    avatar: { ...profile.avatar, ...avatar },
  });
}

@Injectable()
export class BotsService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly templates: TemplatesService,
    private readonly lifecycle: BotLifecycle,
    private readonly hooks: Hooks,
  ) {}

  async list(person: Person, query: BotQuery): Promise<Page<BotView>> {
    const wanted = [...visibleTo(person), ...(query.includeDeleted ? [{ ownerUserId: person.userId }] : [])];
    const rows = this.database.manager
      .createQueryBuilder(Bot, 'bot')
      .where(new Brackets((any) => any.where(wanted)));
    return mapPage(await readPage(rows, query, 'oldest first'), botView);
  }

  async read(person: Person, id: string): Promise<BotView> {
    return botView(await findVisibleBot(this.database, person, id));
  }

  create(person: Person, input: CreateBot, claim?: Claim): Promise<BotView> {
    return this.idempotency.once(claim, async (tx) => {
      const start = await this.startingPoint(tx, person, input);
      await requireRoomForBot(tx, await lockPerson(tx, person));
      const owner = { organisationId: person.organisationId, ownerUserId: person.userId };
      const bot = await tx.insertLast(Bot, person.organisationId, { ...NEW_BOT, ...start, ...owner });
      await audit(tx, person, 'bot.created', bot.id, initial({ ...start }));
      await this.hooks.run(tx, 'botCreated', { botId: bot.id });
      return botView(bot);
    });
  }

  update(person: Person, id: string, patch: UpdateBot): Promise<BotView> {
    requireSomeField(patch);
    const { visibility, notifyOnFinish, maxSpendMicroCents } = patch;
    return this.database.transaction(async (tx) => {
      const bot = await lockOwnBot(tx, person, id);
      const changes = await tx.update(bot, {
        ...edited(bot, patch),
        visibility,
        notifyOnFinish,
        maxSpendMicroCents,
      });
      await auditChanges(tx, person, 'bot.updated', id, changes);
      return botView(bot);
    });
  }

  delete(person: Person, id: string): Promise<BotView> {
    return this.database.transaction(async (tx) => {
      const bot = await lockOwnBot(tx, person, id);
      await this.lifecycle.delete(tx, person, bot);
      return botView(bot);
    });
  }

  private async startingPoint(
    tx: Tx,
    person: Person,
    input: CreateBot,
  ): Promise<Profile & Pick<Bot, 'templateId'>> {
    const { from, templateId, name, ...profileFields } = input;
    if (from === 'profile') {
      if (templateId !== undefined) throw invalid('templateId', 'goes only with from: "template"');
      if (name === undefined) throw invalid('name', 'is required');
      return { ...edited({ ...BLANK_PROFILE, name }, profileFields), templateId: null };
    }
    const [stray] = Object.keys(profileFields);
    if (stray) throw invalid(stray, 'goes only with from: "profile"');
    if (templateId === undefined) throw invalid('templateId', 'is required');
    const template = await this.templates.find(tx, person, templateId);
    return { ...profileOf(template), name: name ?? template.name, templateId: template.id };
  }
}
