import { ENGLISH_NOTICES } from '../../notifications/notices.js';
import type { Wording } from './wording.js';

const FOR_A_WEEK = 'The link works once, for seven days.';

export const ENGLISH: Wording = {
  links: {
    invite: (organisation, url) => ({
      subject: `Join ${organisation} on Botyard`,
      paragraphs: [`You are invited to ${organisation} on Botyard. Open this link to join:`, url, FOR_A_WEEK],
    }),
    reset: (organisation, url) => ({
      subject: `Your new sign-in link for ${organisation}`,
      paragraphs: [`An administrator of ${organisation} made you a new sign-in link:`, url, FOR_A_WEEK],
    }),
    forgotten: (organisation, url) => ({
      subject: `Reset your password for ${organisation}`,
      paragraphs: [
        `Open this link to choose a new password for ${organisation} on Botyard:`,
        url,
        'The link works once, for an hour. If you did not ask for it, do nothing: your password stays as it is.',
      ],
    }),
  },
  notices: ENGLISH_NOTICES,
  andAlike: (count) => `And ${count} more like it.`,
  unreadCount: (count) => `${count} unread notifications in Botyard`,
  footer: (inboxUrl) =>
    `Everything is in your inbox: ${inboxUrl}\nTo get less mail, choose Notifications in your account menu there.`,
};
