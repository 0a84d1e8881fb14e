import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { t } from '../i18n/translate';
import { AuthCard, SignInLink } from './auth-card';

/** The address carries only a code, so that a link cannot put words of its own on this page. */
function explain(reason: string | null): string {
  switch (reason) {
    case 'expired':
      return t('The attempt took too long, or was begun in another window. Try again.');
    case 'unknown':
      return t('That account is not known here. Ask an administrator for an invite.');
    case 'unlinked':
      return t(
        'That account is not linked to you yet. Sign in another way and link it from your account menu, or ask an administrator for a sign-in link.',
      );
    case 'taken':
      return t('That account is already linked to somebody else.');
    case 'deactivated':
      return t('That account has been deactivated.');
    case 'invite':
      return t('The invite is used or too old. Ask an administrator for a new one.');
    default:
      return t(
        "The provider could not be reached, or did not confirm the sign-in. The server's log has the cause.",
      );
  }
}

export function SignOnFailedPage(): ReactNode {
  const [query] = useSearchParams();
  return (
    <AuthCard title={t('Single sign-on did not work')} lead={explain(query.get('reason'))}>
      <SignInLink />
    </AuthCard>
  );
}
