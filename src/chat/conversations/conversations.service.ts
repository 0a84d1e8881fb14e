import { Injectable } from '@nestjs/common';
import { Raw } from 'typeorm';
import { lockCallingBot } from '../../bots/registry/bot-lookup.js';
import { Hooks } from '../../hooks/hooks.js';
import { audit } from '../../people/audit/audit.js';
import { PersonActor, Speaker } from '../../platform/actor.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, found } from '../../platform/errors.js';
import { Page, PageQuery, readPage } from '../../platform/paging.js';
import { hasMember, lockAsMember, lockConversation } from './conversation-access.js';
import { ConversationEvents } from './conversation-events.js';
import { Conversation } from './conversation.entity.js';
import { Memberships } from './memberships.js';
import { findNamed, ParticipantId } from './named-participant.js';
import { conversationsSeenBy } from './seen-by.js';

export interface Opened {
  conversation: Conversation;
  isNew: boolean;
}

export interface NewChannel {
  name: string;
  visibility: Conversation['visibility'];
}

type Kind = Pick<Conversation, 'type' | 'visibility'> & Partial<Conversation>;

@Injectable()
export class ConversationsService {
  constructor(
    private readonly memberships: Memberships,
    private readonly events: ConversationEvents,
    private readonly hooks: Hooks,
  ) {
    hooks.on('organisationCreated', 'conversations', (tx, { administrator }) =>
      this.insert(tx, administrator, {
        type: 'channel',
        visibility: 'public',
        name: 'general',
        isDefault: true,
      }),
    );
  }

  list(db: Queryable, speaker: Speaker, query: PageQuery): Promise<Page<Conversation>> {
    return readPage(conversationsSeenBy(db, speaker), query, 'oldest first');
  }

  async find(db: Queryable, speaker: Speaker, id: string): Promise<Conversation> {
    return found(await conversationsSeenBy(db, speaker).andWhere({ id }).getOne(), 'conversation');
  }

  createChannel(tx: Tx, founder: PersonActor, channel: NewChannel): Promise<Conversation> {
    return this.insert(tx, founder, { type: 'channel', ...channel });
  }

  async openDm(tx: Tx, founder: Speaker, named: ParticipantId): Promise<Opened> {
    if (founder.type === 'bot') await lockCallingBot(tx, founder);
    const peer = await findNamed(tx, founder, named);
    const pair = [founder.id, peer.id].sort();
    await tx.takeTurn(pair.join());
    const existing = await tx.manager.findOneBy(Conversation, {
      pair: Raw((column) => `${column} = :pair`, { pair }),
    });
    if (existing) {
      // Its owner may have taken a bot out. Whoever could start this DM may also resume it.
      const bot = [founder, peer].find(({ type }) => type === 'bot');
      if (bot && !(await hasMember(tx, existing.id, bot.id)))
        await this.memberships.add(tx, await lockConversation(tx, existing.id), bot, founder.id);
      return { conversation: existing, isNew: false };
    }
    const conversation = await this.insert(tx, founder, { type: 'dm', visibility: 'private', pair });
    await this.memberships.seat(tx, conversation, peer);
    return { conversation, isNew: true };
  }

  async rename(
    tx: Tx,
    actor: PersonActor,
    { conversationId: id, name }: { conversationId: string; name: string },
  ): Promise<Conversation> {
    const conversation = await lockAsMember(tx, actor, id);
    const from = conversation.name;
    if (from === null) throw new ApiError('invalid_request', 'A DM has no name.');
    if (from === name) return conversation;
    const changes = await tx.update(conversation, { name });
    // The administrators who read the log may not be in a private channel, so its name stays out.
    await audit(tx, actor, 'conversation.renamed', id, conversation.visibility === 'public' ? changes : {});
    this.events.tellAllWhoSee(tx, conversation);
    await this.hooks.run(tx, 'conversationRenamed', { conversationId: id, actor, from, to: name });
    return tx.manager.findOneByOrFail(Conversation, { id });
  }

  private async insert(tx: Tx, founder: Speaker, kind: Kind): Promise<Conversation> {
    const conversation = await tx.insertLast(Conversation, founder.organisationId, {
      organisationId: founder.organisationId,
      createdByUserId: founder.type === 'user' ? founder.id : null,
      name: null,
      pair: null,
      isDefault: false,
      lastMsgIndex: 0,
      changedAt: new Date(),
      botExchange: null,
      ...kind,
    });
    await this.memberships.seat(tx, conversation, founder);
    this.events.tellAllWhoSee(tx, conversation);
    return conversation;
  }
}
