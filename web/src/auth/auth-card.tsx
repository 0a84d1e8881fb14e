import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { t } from '../i18n/translate';
import { TextField } from '../ui/fields';

interface AuthCardProps {
  title: string;
  lead: ReactNode;
  footnote?: ReactNode;
  children: ReactNode;
}

export function AuthCard({ title, lead, footnote, children }: AuthCardProps): ReactNode {
  return (
    <main className="auth">
      <title>{title}</title>
      <div className="auth-card">
        <img src="/favicon.svg" width={40} height={40} alt="" />
        <div>
          <h1>{title}</h1>
          <p className="muted">{lead}</p>
        </div>
        {children}
      </div>
      {footnote && <p className="hint">{footnote}</p>}
    </main>
  );
}

export function NewPasswordField({ label, name }: { label: string; name: string }): ReactNode {
  return (
    <TextField
      label={label}
      name={name}
      type="password"
      autoComplete="new-password"
      minLength={10}
      hint={t('At least 10 characters.')}
      required
    />
  );
}

export function EmailField(): ReactNode {
  return (
    <TextField
      label={t('Email')}
      name="email"
      inputMode="email"
      autoCapitalize="none"
      autoComplete="username"
      required
      autoFocus
    />
  );
}

export function SignInLink(): ReactNode {
  return (
    <Link className="button plain" to="/">
      {t('Go to sign-in')}
    </Link>
  );
}
