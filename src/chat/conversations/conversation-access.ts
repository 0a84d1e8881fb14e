import { In, SelectQueryBuilder } from 'typeorm';
import { Speaker } from '../../platform/actor.js';
import { distinct } from '../../platform/collections.js';
import { prepared, Queryable } from '../../platform/database/statement.js';
import { Tx } from '../../platform/database/transaction.js';
import { ApiError, conflict, forbidden, found, notFound } from '../../platform/errors.js';
import { Conversation, Member } from './conversation.entity.js';
import { isMemberSql } from './conversations.sql.js';

/** What decides whether one person or bot may see a conversation, or act in it. */
export interface ConversationAccess extends Pick<Conversation, 'organisationId' | 'visibility'> {
  isMember: boolean;
}

const READ_ACCESS = prepared<ConversationAccess>(
  'conversation-access',
  `SELECT organisation_id AS "organisationId", visibility,
          EXISTS (SELECT FROM members WHERE conversation_id = $1 AND member_id = $2) AS "isMember"
   FROM conversations WHERE id = $1`,
);

export async function accessTo(
  db: Queryable,
  speaker: Speaker,
  conversationId: string,
): Promise<ConversationAccess | undefined> {
  return (await db.run(READ_ACCESS, [conversationId, speaker.id]))[0];
}

export function canSee(
  speaker: Speaker,
  access: ConversationAccess | undefined,
): access is ConversationAccess {
  return (
    access?.organisationId === speaker.organisationId && (access.isMember || access.visibility === 'public')
  );
}

/**
 * Why a speaker may not act in a conversation, if so. A person gets 404 for what they cannot see. A bot gets
 * 403 for any conversation that exists, which PartyFlow clients take as their cue to join.
 */
export function refusalOf(
  speaker: Speaker,
  access: ConversationAccess | undefined,
  thing: string = 'conversation',
): ApiError | undefined {
  if (access?.isMember) return undefined;
  if (speaker.type === 'bot' && access) return forbidden('The bot is not a member of this conversation.');
  return canSee(speaker, access) ? forbidden('Join this channel first.') : notFound(thing);
}

/** Refuses a speaker who is not in the conversation. A 404 says that there is no such `thing`. */
export async function requireMember(
  db: Queryable,
  speaker: Speaker,
  conversationId: string,
  thing?: string,
): Promise<void> {
  const refusal = refusalOf(speaker, await accessTo(db, speaker, conversationId), thing);
  if (refusal) throw refusal;
}

/** Everything that adds content to a conversation calls this. */
export function requireUnarchived({ isArchived }: Pick<Conversation, 'isArchived'>): void {
  if (isArchived) throw conflict('This channel is archived, so nothing can be added to it.');
}

export async function lockConversation(tx: Tx, id: string): Promise<Conversation> {
  return found(await tx.lock(Conversation, { id }), 'conversation');
}

/** Membership is checked after the lock is taken, because the speaker may be removed during the wait for it. */
export async function lockAsMember(
  tx: Tx,
  speaker: Speaker,
  id: string,
  thing?: string,
): Promise<Conversation> {
  // Statements that are sent together still run in order.
  const [conversation, access] = await Promise.all([lockConversation(tx, id), accessTo(tx, speaker, id)]);
  const refusal = refusalOf(speaker, access, thing);
  if (refusal) throw refusal;
  return conversation;
}

export async function lockAsWriter(tx: Tx, speaker: Speaker, id: string): Promise<Conversation> {
  const conversation = await lockAsMember(tx, speaker, id);
  requireUnarchived(conversation);
  return conversation;
}

export async function requireVisible(
  db: Queryable,
  speaker: Speaker,
  conversationId: string,
): Promise<ConversationAccess> {
  const access = await accessTo(db, speaker, conversationId);
  if (!canSee(speaker, access)) throw notFound('conversation');
  return access;
}

export function hasMember(
  { manager }: Queryable,
  conversationId: string,
  memberId: string,
): Promise<boolean> {
  return manager.existsBy(Member, { conversationId, memberId });
}

export async function peopleIn({ manager }: Queryable, conversationId: string): Promise<string[]> {
  return (await manager.findBy(Member, { conversationId, memberType: 'user' })).map(
    ({ memberId }) => memberId,
  );
}

/** Which of these things' conversations the member is in. */
export async function conversationIdsOf(
  { manager }: Queryable,
  memberId: string,
  things: { conversationId: string }[],
): Promise<Set<string>> {
  const ids = distinct(things.map(({ conversationId }) => conversationId));
  const memberships = await manager.findBy(Member, { memberId, conversationId: In(ids) });
  return new Set(memberships.map(({ conversationId }) => conversationId));
}

/** Whether a person neither is in a conversation nor could join it. */
export async function isClosedTo(
  db: Queryable,
  conversation: Conversation,
  userId: string,
): Promise<boolean> {
  const { id, type, visibility } = conversation;
  return (type === 'dm' || visibility === 'private') && !(await hasMember(db, id, userId));
}

/** Whether the row named `conversation` is public, or has this member. The argument is an SQL expression. */
export function isSeenSql(memberId: string): string {
  return `(conversation.visibility = 'public' OR ${isMemberSql('conversation.id', memberId)})`;
}

/** A speaker's own conversations, and the organisation's public channels. */
export function conversationsSeenBy(
  { manager }: Queryable,
  { id, organisationId }: Speaker,
): SelectQueryBuilder<Conversation> {
  return manager
    .createQueryBuilder(Conversation, 'conversation')
    .where({ organisationId })
    .andWhere(isSeenSql(':memberId'), { memberId: id });
}

export function conversationsJoinedBy(db: Queryable, speaker: Speaker): SelectQueryBuilder<Conversation> {
  return conversationsSeenBy(db, speaker).andWhere(isMemberSql('conversation.id', ':memberId'));
}
