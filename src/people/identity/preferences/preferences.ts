export const LOCALES = ['en', 'ru'] as const;
export const MAIL_TOPICS = ['approvals', 'tasks', 'mentions'] as const;

export type Locale = (typeof LOCALES)[number];
export type MailTopic = (typeof MAIL_TOPICS)[number];

export interface PreferenceChange {
  locale?: Locale | null;
  email?: Partial<Record<MailTopic, boolean>>;
}
