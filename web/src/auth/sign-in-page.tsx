import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../api/client';
import { t } from '../i18n/translate';
import { TextField } from '../ui/fields';
import { Form, textOf } from '../ui/form';
import { Loaded } from '../ui/states';
import { AuthCard, EmailField } from './auth-card';
import { startAs } from './me';
import { singleSignOnUrl, useSignInMethods } from './sign-in-methods';

const WITHOUT_MAIL = t(
  'Forgot your password? Ask an administrator for a new sign-in link. On a new server, open the link it printed at its first start.',
);

async function signIn(fields: FormData): Promise<void> {
  startAs(
    await api.post('/auth/sign-in', { email: textOf(fields, 'email'), password: textOf(fields, 'password') }),
  );
}

export function SignInPage(): ReactNode {
  return (
    <Loaded query={useSignInMethods()}>
      {({ password, passwordReset, singleSignOn }) => (
        <AuthCard
          title={t('Sign in to Botyard')}
          lead={t('Chat with your bots and review their work.')}
          footnote={
            passwordReset ? (
              <Link to="/forgot-password">{t('Forgot password?')}</Link>
            ) : (
              password && WITHOUT_MAIL
            )
          }
        >
          {password && (
            <Form submitLabel={t('Sign in')} onSubmit={signIn}>
              <EmailField />
              <TextField
                label={t('Password')}
                name="password"
                type="password"
                autoComplete="current-password"
                required
              />
            </Form>
          )}
          {singleSignOn && (
            <a className={`button ${password ? 'plain' : 'primary'}`} href={singleSignOnUrl()}>
              {t('Continue with single sign-on')}
            </a>
          )}
        </AuthCard>
      )}
    </Loaded>
  );
}
