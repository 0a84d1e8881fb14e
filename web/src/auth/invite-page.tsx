/** One-time links carry their token after the #, which browsers never send to a server or its logs. */
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { ApiError, isTransient } from '../api/api-error';
import { api } from '../api/client';
import type { Me } from '../api/types';
import { t } from '../i18n/translate';
import { useAction } from '../lib/use-action';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { Form, textOf } from '../ui/form';
import { ErrorNote, Loading } from '../ui/states';
import { AuthCard, NewPasswordField, SignInLink } from './auth-card';
import { startAs } from './me';
import { useSignInMethods } from './sign-in-methods';

interface Invite {
  email: string;
  name: string;
  organisationName: string;
}

function useLinkToken(): string {
  return useLocation().hash.slice(1);
}

/** A query, so that the token is sent once however often the page renders. */
function useTokenAnswer<Answer>(path: string): UseQueryResult<Answer> {
  const token = useLinkToken();
  return useQuery({
    queryKey: [path, token],
    queryFn: () => api.post<Answer>(path, { token }),
    staleTime: 'static',
    gcTime: 0,
  });
}

function BrokenLink({ error, onRetry }: { error: Error; onRetry: () => unknown }): ReactNode {
  if (error instanceof ApiError && (isTransient(error) || error.code === 'rate_limited')) {
    return (
      <AuthCard title={t('The link could not be checked')} lead={t('Keep it: it may well be good.')}>
        <ErrorNote error={error} onRetry={onRetry} />
      </AuthCard>
    );
  }
  return (
    <AuthCard
      title={t('This link does not work')}
      lead={t('A link works once, for seven days. An administrator can make you a new one.')}
    >
      <ErrorNote error={error} />
      <SignInLink />
    </AuthCard>
  );
}

export function InvitePage(): ReactNode {
  const token = useLinkToken();
  const navigate = useNavigate();
  const { data: invite, error, refetch } = useTokenAnswer<Invite>('/auth/preview-invite');
  const methods = useSignInMethods();
  const signOn = useAction(async () =>
    location.assign((await api.post<{ url: string }>('/auth/oidc/start', { token })).url),
  );
  if (error) return <BrokenLink error={error} onRetry={refetch} />;
  if (methods.error) return <BrokenLink error={methods.error} onRetry={methods.refetch} />;
  if (!invite || !methods.data) return <Loading />;

  const { password, singleSignOn } = methods.data;

  async function accept(fields: FormData): Promise<void> {
    const answer = { token, name: textOf(fields, 'name'), password: textOf(fields, 'password') };
    startAs(await api.post('/auth/accept-invite', answer));
    await navigate('/', { replace: true });
  }

  return (
    <AuthCard
      title={t('Welcome to {organisation}', { organisation: invite.organisationName })}
      lead={
        password
          ? t('Choose the password you will sign in with.')
          : t('Sign in with your work account to join.')
      }
    >
      {password && (
        <Form submitLabel={t('Continue')} onSubmit={accept}>
          <TextField label={t('Email')} value={invite.email} autoComplete="username" readOnly />
          <TextField
            label={t('Your name')}
            name="name"
            defaultValue={invite.name}
            autoComplete="name"
            required
          />
          <NewPasswordField label={t('Password')} name="password" />
        </Form>
      )}
      {singleSignOn && (
        <Button
          tone={password ? 'plain' : 'primary'}
          isBusy={signOn.isPending}
          onClick={() => signOn.mutate()}
        >
          {t('Continue with single sign-on')}
        </Button>
      )}
    </AuthCard>
  );
}

/** A link that signs in without a password: the demo's, or the operator's where there are no passwords. */
export function EnterPage(): ReactNode {
  const navigate = useNavigate();
  const { data: me, error, refetch } = useTokenAnswer<Me>('/auth/accept-invite');
  useEffect(() => {
    if (me) void navigate('/', { replace: true });
  }, [me, navigate]);
  return error ? <BrokenLink error={error} onRetry={refetch} /> : <Loading />;
}
