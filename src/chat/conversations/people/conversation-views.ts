import { byId } from '../../../platform/collections.js';
import { prepared, Queryable } from '../../../platform/database/statement.js';
import { Conversation } from '../conversation.entity.js';
import { Member } from '../member.entity.js';
import { loadParticipants } from '../participants.js';
import { ConversationView, MemberView, UNREAD_COUNT_LIMIT } from './conversation.dto.js';

const READ_MARKS = prepared<{ id: string; lastReadMsgIndex: number; unreadCount: number }>(
  'read-marks',
  `SELECT conversation_id AS id, last_read_msg_index AS "lastReadMsgIndex",
          (SELECT count(*) FROM (
             SELECT FROM messages
             WHERE conversation_id = m.conversation_id AND msg_index > m.last_read_msg_index
               AND author_id <> m.member_id AND NOT is_silent AND NOT is_deleted
             ORDER BY msg_index LIMIT ${UNREAD_COUNT_LIMIT}) unread) AS "unreadCount"
   FROM members m WHERE member_id = $1 AND conversation_id = ANY ($2)`,
);

/** Conversations as one person sees them. */
export async function conversationViews(
  db: Queryable,
  userId: string,
  conversations: Conversation[],
): Promise<ConversationView[]> {
  const peerIdOf = ({ pair }: Conversation): string | null => pair?.find((id) => id !== userId) ?? null;
  const participant = await loadParticipants(db, conversations.map(peerIdOf));
  const marks = byId(await db.run(READ_MARKS, [userId, conversations.map(({ id }) => id)]));
  return conversations.map((conversation) => {
    const { id, type, name, visibility, lastMsgIndex, createdByUserId, createdAt } = conversation;
    const { unreadCount = 0, lastReadMsgIndex = 0 } = marks.get(id) ?? {};
    const peer = type === 'dm' ? participant(peerIdOf(conversation)) : null;
    const isMember = marks.has(id);
    return {
      id,
      type,
      name,
      visibility,
      peer,
      isMember,
      unreadCount,
      lastMsgIndex,
      lastReadMsgIndex,
      createdByUserId,
      createdAt,
    };
  });
}

export async function conversationView(
  db: Queryable,
  userId: string,
  conversation: Conversation,
): Promise<ConversationView> {
  return (await conversationViews(db, userId, [conversation]))[0] as ConversationView;
}

export async function memberViews(db: Queryable, members: Member[]): Promise<MemberView[]> {
  const participant = await loadParticipants(
    db,
    members.map(({ memberId }) => memberId),
  );
  return members.map(({ memberId, joinedAt }) => ({ ...participant(memberId), joinedAt }));
}
