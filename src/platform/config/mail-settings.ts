import { isEmail } from 'class-validator';
import { Environment } from './environment.js';
import { StartError } from './start-error.js';

export interface MailSettings {
  smtpUrl: string;
  from: string;
}

export function readMailSettings(env: Environment): MailSettings | undefined {
  const smtpUrl = env.url('SMTP_URL', ['smtp', 'smtps']);
  const from = env.checked('MAIL_FROM', 'an address, or Name <address>', (value) =>
    isEmail(value, { allow_display_name: true, require_tld: false }),
  );
  if (smtpUrl && !from) throw new StartError('MAIL_FROM must be set with SMTP_URL.');
  return smtpUrl && from ? { smtpUrl, from } : undefined;
}
