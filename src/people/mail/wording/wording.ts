import { NoticeWording } from '../../notifications/notices.js';
import { Letter } from '../letter.js';

/** Every sentence of every mail. A language that lacks one does not compile. */
export interface Wording {
  links: Record<'invite' | 'reset' | 'forgotten', (organisation: string, url: string) => Letter>;
  notices: NoticeWording;
  andAlike: (count: number) => string;
  unreadCount: (count: number) => string;
  footer: (inboxUrl: string) => string;
}
