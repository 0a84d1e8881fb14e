import { Field, ResponseField } from '../../../platform/input/field.js';
import { boolean, object, oneOf } from '../../../platform/input/rules.js';
import { User } from '../users/user.entity.js';
import { type Locale, LOCALES } from './preferences.js';

const LOCALE = { nullable: true, description: '`null` follows the browser.' };

export class UpdateMailPreferences {
  @Field(boolean(), { optional: true }) approvals?: boolean;
  @Field(boolean(), { optional: true }) tasks?: boolean;
  @Field(boolean(), { optional: true }) mentions?: boolean;
}

export class UpdatePreferences {
  @Field(oneOf(LOCALES), { ...LOCALE, optional: true, example: 'en' }) locale?: Locale | null;
  @Field(object(UpdateMailPreferences), { optional: true }) email?: UpdateMailPreferences;
}

export class MailPreferences {
  @ResponseField(boolean()) approvals!: boolean;
  @ResponseField(boolean(), { description: 'Tasks to review, and finished runs.' }) tasks!: boolean;
  @ResponseField(boolean(), { description: 'Mentions, DMs, and replies in your threads.' })
  mentions!: boolean;
}

export class PreferencesView {
  @ResponseField(oneOf(LOCALES), LOCALE) locale!: Locale | null;
  @ResponseField(object(MailPreferences)) email!: MailPreferences;
}

export function preferencesView({ locale, mutedMail }: User): PreferencesView {
  return {
    locale,
    email: {
      approvals: !mutedMail.includes('approvals'),
      tasks: !mutedMail.includes('tasks'),
      mentions: !mutedMail.includes('mentions'),
    },
  };
}
