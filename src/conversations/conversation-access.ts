import { prepared, Queryable } from '../platform/database/statement.js';
import { Tx } from '../platform/database/transaction.js';
import { ApiError, forbidden, found, notFound } from '../platform/errors.js';
import { Conversation } from './conversation.entity.js';
import { Member } from './member.entity.js';
import { Speaker } from './speaker.js';

/** A conversation as it stands to one speaker. */
export interface Standing extends Pick<Conversation, 'organisationId' | 'visibility'> {
  isMember: boolean;
}

const STANDING = prepared<Standing>(
  'conversation-standing',
  `SELECT organisation_id AS "organisationId", visibility,
          EXISTS (SELECT FROM members WHERE conversation_id = $1 AND member_id = $2) AS "isMember"
   FROM conversations WHERE id = $1`,
);

export async function standingOf(
  db: Queryable,
  speaker: Speaker,
  conversationId: string,
): Promise<Standing | undefined> {
  return (await db.run(STANDING, [conversationId, speaker.id]))[0];
}

export function canSee(speaker: Speaker, standing: Standing | undefined): standing is Standing {
  return (
    standing?.organisationId === speaker.organisationId &&
    (standing.isMember || standing.visibility === 'public')
  );
}

/**
 * Why a speaker may not act in a conversation, if so. A person gets 404 for what they cannot see. A bot gets
 * 403 for any conversation that exists, which PartyFlow clients take as their cue to join.
 */
export function refusalOf(
  speaker: Speaker,
  standing: Standing | undefined,
  thing: string = 'conversation',
): ApiError | undefined {
  if (standing?.isMember) return undefined;
  if (speaker.type === 'bot' && standing) return forbidden('The bot is not a member of this conversation.');
  return canSee(speaker, standing) ? forbidden('Join this channel first.') : notFound(thing);
}

/** `thing` is what a 404 says is missing. */
export async function requireMember(
  db: Queryable,
  speaker: Speaker,
  conversationId: string,
  thing?: string,
): Promise<void> {
  const refusal = refusalOf(speaker, await standingOf(db, speaker, conversationId), thing);
  if (refusal) throw refusal;
}

export async function lockConversation(tx: Tx, id: string): Promise<Conversation> {
  return found(await tx.lock(Conversation, { id }), 'conversation');
}

/** Checks after locking: a check made before would not see a removal that the lock waited for. */
export async function lockAsMember(
  tx: Tx,
  speaker: Speaker,
  id: string,
  thing?: string,
): Promise<Conversation> {
  const conversation = await lockConversation(tx, id);
  await requireMember(tx, speaker, id, thing);
  return conversation;
}

export async function requireVisible(
  db: Queryable,
  speaker: Speaker,
  conversationId: string,
): Promise<Standing> {
  const standing = await standingOf(db, speaker, conversationId);
  if (!canSee(speaker, standing)) throw notFound('conversation');
  return standing;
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
