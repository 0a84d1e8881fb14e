import { Injectable } from '@nestjs/common';
import { LessThan, Raw } from 'typeorm';
import { Hooks } from '../../hooks/hooks.js';
import { Person } from '../../people/identity/access/person.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, found, invalid } from '../../platform/errors.js';
import { lockAsMember, requireMember } from './conversation-access.js';
import { ConversationEvents } from './conversation-events.js';
import { CreateConversation } from './people/conversation.dto.js';
import { Conversation } from './conversation.entity.js';
import { Member } from './member.entity.js';
import { Memberships } from './memberships.js';
import { findNamed } from './named-participant.js';
import { personSpeaker, Speaker } from './speaker.js';

export interface Opened {
  conversation: Conversation;
  isNew: boolean;
}

type Kind = Pick<Conversation, 'type' | 'visibility'> & Partial<Conversation>;
type Founder = Omit<Speaker, 'name'>;

@Injectable()
export class ConversationsService {
  constructor(
    private readonly memberships: Memberships,
    private readonly events: ConversationEvents,
    private readonly hooks: Hooks,
  ) {
    hooks.on('organisationCreated', (tx, { organisationId, administratorId: id }) =>
      this.insert(
        tx,
        { id, type: 'user', organisationId },
        { type: 'channel', visibility: 'public', name: 'general', isDefault: true },
      ),
    );
  }

  async open(tx: Tx, person: Person, input: CreateConversation): Promise<Opened> {
    const strays = input.type === 'dm' ? (['name', 'visibility'] as const) : (['botId', 'userId'] as const);
    const stray = strays.find((field) => input[field] !== undefined);
    if (stray) throw invalid(stray, `does not go with type "${input.type}"`);

    const founder = personSpeaker(person);
    if (input.type === 'dm') {
      if (input.userId === person.userId) throw invalid('userId', 'must be somebody else');
      return this.openDm(tx, founder, await findNamed(tx, person, input));
    }
    const { name, visibility = 'public' } = input;
    if (name === undefined) throw invalid('name', 'is required');
    return {
      conversation: await this.insert(tx, founder, { type: 'channel', name, visibility }),
      isNew: true,
    };
  }

  async openDm(tx: Tx, founder: Speaker, peer: Speaker): Promise<Opened> {
    const pair = [founder.id, peer.id].sort();
    await tx.takeTurn(pair.join());
    const existing = await tx.manager.findOneBy(Conversation, {
      pair: Raw((column) => `${column} = :pair`, { pair }),
    });
    if (existing) return { conversation: existing, isNew: false };
    const conversation = await this.insert(tx, founder, { type: 'dm', visibility: 'private', pair });
    await this.memberships.seat(tx, conversation, peer);
    return { conversation, isNew: true };
  }

  async rename(tx: Tx, person: Person, id: string, name: string): Promise<Conversation> {
    const actor = personSpeaker(person);
    const conversation = await lockAsMember(tx, actor, id);
    const from = conversation.name;
    if (from === null) throw new ApiError('invalid_request', 'A DM has no name.');
    if (from === name) return conversation;
    await tx.update(conversation, { name });
    this.events.tellPeople(tx, id);
    await this.hooks.run(tx, 'conversationRenamed', { conversationId: id, actor, from, to: name });
    return tx.manager.findOneByOrFail(Conversation, { id });
  }

  async markRead(tx: Tx, person: Person, id: string, msgIndex: number): Promise<Conversation> {
    await requireMember(tx, personSpeaker(person), id);
    const conversation = found(await tx.manager.findOneBy(Conversation, { id }), 'conversation');
    const lastReadMsgIndex = Math.min(msgIndex, conversation.lastMsgIndex);
    const behind = {
      conversationId: id,
      memberId: person.userId,
      lastReadMsgIndex: LessThan(lastReadMsgIndex),
    };
    const { affected } = await tx.manager.update(Member, behind, { lastReadMsgIndex });
    if (affected) this.events.tellPeople(tx, id, { userId: person.userId });
    return conversation;
  }

  private async insert(tx: Tx, founder: Founder, kind: Kind): Promise<Conversation> {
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
    return conversation;
  }
}
