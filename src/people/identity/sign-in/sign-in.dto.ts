import { Settings } from '../../../platform/config/settings.js';
import { Field, ResponseField } from '../../../platform/input/field.js';
import { boolean, email, text, timestamp, trimmed } from '../../../platform/input/rules.js';
import { PERSON_NAME } from '../users/user.dto.js';

const KNOWN_PASSWORD = text({ min: 1, max: 200 });
const NEW_PASSWORD = text({ min: 10, max: 200 });

export class SignInInput {
  @Field(email(), { example: 'admin@localhost' }) email!: string;
  @Field(KNOWN_PASSWORD) password!: string;
}

export class InviteToken {
  @Field(trimmed({ min: 1, max: 200 }), { description: 'What follows `#` in the link.' }) token!: string;
}

export class AcceptInvite extends InviteToken {
  @Field(NEW_PASSWORD, { optional: true, description: 'Without one, the link only signs in.' })
  password?: string;
  @Field(PERSON_NAME, { optional: true }) name?: string;
}

export class ChangePassword {
  @Field(KNOWN_PASSWORD) currentPassword!: string;
  @Field(NEW_PASSWORD) newPassword!: string;
}

export class InviteLink {
  @ResponseField(text(), { description: 'Shown once. It works once.' }) inviteUrl!: string;
  @ResponseField(timestamp()) expiresAt!: Date;
}

export class InvitePreview {
  @ResponseField(email()) email!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(text()) organisationName!: string;
}

export class SignInMethods {
  @ResponseField(boolean()) password!: boolean;
  @ResponseField(boolean(), { description: 'Whether `POST /auth/forgot-password` works.' })
  passwordReset!: boolean;
  @ResponseField(boolean(), { description: 'A browser begins it at `GET /auth/oidc/start`.' })
  singleSignOn!: boolean;
  @ResponseField(boolean(), { description: 'Whether sign-in links and notifications are mailed.' })
  mail!: boolean;
}

export function signInMethods({ passwordSignIn: password, mail, oidc }: Settings): SignInMethods {
  return {
    password,
    passwordReset: password && Boolean(mail),
    singleSignOn: Boolean(oidc),
    mail: Boolean(mail),
  };
}
