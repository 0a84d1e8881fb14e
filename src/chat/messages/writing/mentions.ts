import { groupBy } from '../../../platform/collections.js';
import { prepared, Queryable } from '../../../platform/database/statement.js';

export interface Mentionable {
  conversationId: string;
  id: string;
  name: string;
}

const MEMBER_NAMES = prepared<Mentionable>(
  'member-names',
  `SELECT m.conversation_id AS "conversationId", m.member_id AS id,
          coalesce((SELECT name FROM users WHERE id = m.member_id), (SELECT name FROM bots WHERE id = m.member_id)) AS name
   FROM members m WHERE m.conversation_id = ANY ($1)`,
);

/** `<@id>`, or an `@` that is not part of a word such as an email address. */
const MENTION = /<@([0-9a-f-]{36})>|(?<![\p{L}\p{N}_])@/gu;
const WORD_GOES_ON = /^[\p{L}\p{N}\p{M}_]/u;

const folded = (text: string): string => text.normalize('NFC').toLowerCase();

/** The ids of the members that a text names, in order. Where one name starts another, the longer wins. */
export function findMentions(text: string, members: Mentionable[]): string[] {
  const ids = new Set(members.map(({ id }) => id));
  const byName = groupBy(members, ({ name }) => folded(name));
  const lengths = [...new Set([...byName.keys()].map(({ length }) => length))].sort((a, b) => b - a);
  const haystack = folded(text);

  const mentioned = [...haystack.matchAll(MENTION)].flatMap(({ 1: id, index }) => {
    if (id) return ids.has(id) ? [id] : [];
    for (const length of lengths) {
      const end = index + 1 + length;
      const named = byName.get(haystack.slice(index + 1, end));
      if (named && !WORD_GOES_ON.test(haystack.slice(end, end + 2))) return named.map((member) => member.id);
    }
    return [];
  });
  return [...new Set(mentioned)];
}

type Written = { conversationId: string; text: string };

/** Gives the function that finds each text's mentions. Names are read only for texts that have an `@`. */
export async function loadMentions(db: Queryable, texts: Written[]): Promise<(written: Written) => string[]> {
  const conversationIds = texts
    .filter(({ text }) => text.includes('@'))
    .map(({ conversationId }) => conversationId);
  const members = conversationIds.length > 0 ? await db.run(MEMBER_NAMES, [conversationIds]) : [];
  const byConversation = groupBy(members, ({ conversationId }) => conversationId);
  return ({ conversationId, text }) =>
    text.includes('@') ? findMentions(text, byConversation.get(conversationId) ?? []) : [];
}
