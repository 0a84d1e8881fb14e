import type { ReactNode } from 'react';
import { api } from '../api/client';
import { TextField } from '../ui/fields';
import { Form, textOf } from '../ui/form';
import { AuthCard } from './auth-card';
import { startAs } from './me';

async function signIn(fields: FormData): Promise<void> {
  startAs(
    await api.post('/auth/sign-in', { email: textOf(fields, 'email'), password: textOf(fields, 'password') }),
  );
}

export function SignInPage(): ReactNode {
  return (
    <AuthCard
      title="Sign in to Botyard"
      lead="Chat with your bots and review their work."
      footnote="Forgot your password? Ask an administrator for a new sign-in link. On a new server, open the link it printed at its first start."
    >
      <Form submitLabel="Sign in" onSubmit={signIn}>
        <TextField
          label="Email"
          name="email"
          inputMode="email"
          autoCapitalize="none"
          autoComplete="username"
          required
          autoFocus
        />
        <TextField
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
        />
      </Form>
    </AuthCard>
  );
}
