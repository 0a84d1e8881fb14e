// Whose words a text holds. A speaker is a person, a bot, or a kind of outside text. Each kind has an id of its own, so
// it passes from a message to an answer, a summary or a note just as a person does.
import { Any } from 'typeorm';
import { Message, VIAS } from '../../chat/messages/message.entity.js';
import { User } from '../../people/identity/users/user.entity.js';
import { distinct } from '../../platform/collections.js';
import { Queryable } from '../../platform/database/statement.js';

/** These are stored. */
export const OUTSIDE = {
  webhook: '00000000-0000-0000-0000-000000000000',
  mcp: '00000000-0000-0000-0000-000000000001',
  guest: '00000000-0000-0000-0000-000000000002',
  tool_result: '00000000-0000-0000-0000-000000000003',
  attachment: '00000000-0000-0000-0000-000000000004',
  summary: '00000000-0000-0000-0000-000000000005',
  note: '00000000-0000-0000-0000-000000000006',
  forward: '00000000-0000-0000-0000-000000000007',
} as const;

export type OutsideText = keyof typeof OUTSIDE | 'bot';

export const OUTSIDE_TEXTS = [...Object.keys(OUTSIDE), 'bot'] as OutsideText[];

const KINDS = new Map(Object.entries(OUTSIDE).map(([kind, id]) => [id as string, kind as OutsideText]));

export interface Speakers {
  /** Whether all who wrote a message are administrators. What they attach or have fetched does not count against it. */
  isOnlyAdministrators: boolean;
  /** All that is not the words of the organisation's people. */
  outsideText: OutsideText[];
}

export function speakersOf({
  authorId,
  via,
  attachments,
}: Pick<Message, 'authorId' | 'via' | 'attachments'>): string[] {
  const sender = !via || via === 'forward' ? authorId : undefined;
  return distinct([sender, via && OUTSIDE[via], attachments.length > 0 ? OUTSIDE.attachment : undefined]);
}

/** Who a message is from, as a built-in tool tells the model. */
export function senderOf({ authorName, via }: Message): string {
  if (via === 'forward') return `${authorName}, who quotes outside text`;
  return via ? `outside text, posted through ${via}` : authorName;
}

/** A summary or a note has the speakers of its sources, and is named as outside text if they held any. */
export function retoldIn(kind: 'summary' | 'note', speakerIds: string[]): string[] {
  return speakerIds.some((id) => KINDS.has(id)) ? [...speakerIds, OUTSIDE[kind]] : speakerIds;
}

/** Judges people by their roles of this moment. */
export async function readSpeakers({ manager }: Queryable, speakerIds: string[]): Promise<Speakers> {
  const authorIds = distinct(speakerIds).filter((id) => !KINDS.has(id));
  const people = await manager.findBy(User, { id: Any(authorIds) });
  const outsideText = distinct<OutsideText>([
    ...speakerIds.map((id) => KINDS.get(id)),
    people.length < authorIds.length ? 'bot' : undefined,
  ]);
  return {
    isOnlyAdministrators:
      people.every(({ role, isActive }) => role === 'admin' && isActive) &&
      ![...VIAS, 'bot' as const].some((author) => outsideText.includes(author)),
    outsideText,
  };
}
