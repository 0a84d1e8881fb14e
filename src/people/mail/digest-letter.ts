import { groupBy } from '../../platform/collections.js';
import { User } from '../identity/users/user.entity.js';
import { foldKeyOf } from '../notifications/folding.js';
import { inWords } from '../notifications/notices.js';
import { NotificationView } from '../notifications/notification.dto.js';
import { Notification } from '../notifications/notification.entity.js';
import { Letter, oneLine } from './letter.js';
import { wordingFor } from './wording/languages.js';

const MOST_LINES = 20;

export type Unread = NotificationView & Pick<Notification, 'facts'>;

/** It names who and where. It leaves out `subject`, which is, or may quote, the text of a message. */
export function digestLetter(user: User, unread: Unread[], publicUrl: string): Letter {
  const wording = wordingFor(user);
  const lines = [...groupBy(unread, foldKeyOf).values()].map((alike) => {
    const { type, facts, messageId, isUnasked } = alike[0] as Unread;
    const sentence = oneLine(inWords(wording.notices, type, facts));
    // The owner of a bot may not be in the conversations where it works.
    const isInChat = messageId && !isUnasked && type !== 'approval_pending' && type !== 'task_review';
    return {
      text: alike.length > 1 ? `${sentence} ${wording.andAlike(alike.length - 1)}` : sentence,
      url: `${publicUrl}${isInChat ? `/messages/${messageId}` : '/inbox'}`,
    };
  });
  const [first] = lines;
  return {
    subject: first && lines.length === 1 ? first.text : wording.unreadCount(lines.length),
    paragraphs: [
      ...lines.slice(0, MOST_LINES).map(({ text, url }) => `${text}\n${url}`),
      wording.footer(`${publicUrl}/inbox`),
    ],
  };
}
