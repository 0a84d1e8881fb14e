import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { t } from '../i18n/translate';
import { Form, textOf } from '../ui/form';
import { AuthCard, EmailField, SignInLink } from './auth-card';

export function ForgotPasswordPage(): ReactNode {
  const [isAsked, setIsAsked] = useState(false);

  async function ask(fields: FormData): Promise<void> {
    await api.post('/auth/forgot-password', { email: textOf(fields, 'email') });
    setIsAsked(true);
  }

  return isAsked ? (
    <AuthCard
      title={t('Check your mail')}
      lead={t('If that address has an account, a link is on its way. It works once, for an hour.')}
    >
      <SignInLink />
    </AuthCard>
  ) : (
    <AuthCard
      title={t('Reset your password')}
      lead={t('Botyard mails you a link with which to choose a new one.')}
    >
      <Form submitLabel={t('Send the link')} onSubmit={ask}>
        <EmailField />
      </Form>
      <SignInLink />
    </AuthCard>
  );
}
