import { Injectable } from '@nestjs/common';
import { Bot } from '../../bots/registry/bot.entity.js';
import { Person } from '../../people/identity/access/person.js';
import { Database } from '../../platform/database/database.js';
import { Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, forbidden, found } from '../../platform/errors.js';
import { Claim } from '../../platform/idempotency/idempotency.interceptor.js';
import { Idempotency } from '../../platform/idempotency/idempotency.js';
import { isUuid } from '../../platform/input/rules.js';
import { cursorKey, Page, PageQuery, toPage } from '../../platform/paging.js';
import { lockConversation, requireMember, requireVisible } from './conversation-access.js';
import { MemberView, NamedParticipant } from './people/conversation.dto.js';
import { Conversation } from './conversation.entity.js';
import { Member } from './member.entity.js';
import { Memberships } from './memberships.js';
import { findNamed } from './named-participant.js';
import { loadParticipants } from './participants.js';
import { personSpeaker } from './speaker.js';

const placeOf = ({ joinedAt, memberId }: Member): string => `${joinedAt.getTime()} ${memberId}`;
const isPlace = (key: string): boolean => isUuid(/^\d{1,14} (.*)$/.exec(key)?.[1] ?? '');

async function memberViews(db: Queryable, members: Member[]): Promise<MemberView[]> {
  const participant = await loadParticipants(
    db,
    members.map(({ memberId }) => memberId),
  );
  return members.map(({ memberId, joinedAt }) => ({ ...participant(memberId), joinedAt }));
}

@Injectable()
export class MembersService {
  constructor(
    private readonly database: Database,
    private readonly idempotency: Idempotency,
    private readonly memberships: Memberships,
  ) {}

  async list(person: Person, conversationId: string, query: PageQuery): Promise<Page<MemberView>> {
    await requireVisible(this.database, personSpeaker(person), conversationId);
    // By time of joining: in the order of ids, somebody who joins while a client pages could be skipped.
    const rows = this.database.manager
      .createQueryBuilder(Member, 'member')
      .where({ conversationId })
      .orderBy({ 'member.joinedAt': 'ASC', 'member.memberId': 'ASC' })
      .limit(query.limit + 1);
    const [time, id] = cursorKey(query, isPlace)?.split(' ') ?? [];
    if (time)
      rows.andWhere('(member.joined_at, member.member_id) > (:time, :id)', { time: new Date(+time), id });
    const { data, nextCursor } = toPage(await rows.getMany(), query, placeOf);
    return { data: await memberViews(this.database, data), nextCursor };
  }

  add(
    person: Person,
    conversationId: string,
    named: NamedParticipant,
    claim?: Claim,
  ): Promise<{ member?: MemberView; isNew: boolean }> {
    return this.idempotency.once(claim, async (tx) => {
      const joiner = await findNamed(tx, person, named);
      const channel = await this.lockChannel(tx, person, conversationId);
      if (joiner.id !== person.userId) await requireMember(tx, personSpeaker(person), conversationId);
      const isNew = await this.memberships.add(tx, channel, joiner, person.userId);
      const [member] = await memberViews(
        tx,
        await tx.manager.findBy(Member, { conversationId, memberId: joiner.id }),
      );
      return { member, isNew };
    });
  }

  remove(person: Person, conversationId: string, memberId: string): Promise<void> {
    const { userId, scope } = person;
    return this.database.transaction(async (tx) => {
      const channel = await this.lockChannel(tx, person, conversationId);
      found(await tx.manager.findOneBy(Member, { conversationId, memberId }), 'member');
      const mayRemove =
        memberId === userId ||
        scope === 'admin' ||
        channel.createdByUserId === userId ||
        (await tx.manager.existsBy(Bot, { id: memberId, ownerUserId: userId }));
      if (!mayRemove)
        throw forbidden("Only the channel's creator, an administrator or a bot's owner may remove a member.");
      await this.memberships.remove(tx, channel, memberId, userId);
    });
  }

  private async lockChannel(tx: Tx, person: Person, id: string): Promise<Conversation> {
    const conversation = await lockConversation(tx, id);
    await requireVisible(tx, personSpeaker(person), id);
    if (conversation.type === 'dm')
      throw new ApiError('invalid_request', 'The members of a DM cannot change.');
    return conversation;
  }
}
