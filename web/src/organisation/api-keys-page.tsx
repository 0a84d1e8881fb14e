import { KeyRound, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { usePeopleBesides, useUserName } from '../api/directory';
import { useList } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { ApiKey } from '../api/types';
import { useIsAdmin, useMe } from '../auth/me';
import { formatDate, humanise } from '../lib/format';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { SelectField, TextField } from '../ui/fields';
import { optionalTextOf, textOf } from '../ui/form';
import { Section } from '../ui/layout';
import { SecretDialog } from '../ui/secret';
import { EmptyState, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { createApiKey } from './create-api-key';

const SCOPES = [
  { value: 'read', label: 'Read: see what you see' },
  { value: 'write', label: 'Write: also chat and manage your bots' },
  { value: 'admin', label: 'Admin: also manage the organisation' },
];

const LIFETIMES = [
  { value: '30', label: 'In 30 days' },
  { value: '90', label: 'In 90 days' },
  { value: '365', label: 'In a year' },
  { value: '', label: 'Never' },
];

function describeExpiry({ expiresAt }: ApiKey): ReactNode {
  if (!expiresAt) return 'Never';
  if (Date.parse(expiresAt) > Date.now()) return formatDate(expiresAt);
  return <Badge tone="danger">Expired {formatDate(expiresAt)}</Badge>;
}

export function ApiKeysPage(): ReactNode {
  const isAdmin = useIsAdmin();
  const { user } = useMe();
  const nameOf = useUserName();
  const keys = useList<ApiKey>('/api-keys');
  const [isCreating, setIsCreating] = useState(false);
  const [secret, setSecret] = useState<string | null>(null);
  const [revoking, setRevoking] = useState<ApiKey | null>(null);

  async function create(fields: FormData): Promise<void> {
    const days = textOf(fields, 'days');
    const made = createApiKey({
      name: textOf(fields, 'name').trim(),
      scope: textOf(fields, 'scope') as ApiKey['scope'],
      userId: optionalTextOf(fields, 'userId') ?? user.id,
      days: days ? Number(days) : null,
    });
    setSecret(await made.finally(() => refresh('/api-keys')));
  }

  return (
    <Section
      title="API keys"
      description="A key lets a script use the People API as its person. Bots have tokens of their own."
      action={
        <Button tone="primary" icon={Plus} onClick={() => setIsCreating(true)}>
          Create key
        </Button>
      }
    >
      <Loaded query={keys}>
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState icon={KeyRound} title="No API keys">
              Create one to manage bots from a script or a pipeline.
            </EmptyState>
          ) : (
            <Table
              label="API keys"
              rows={rows}
              columns={[
                { title: 'Name', cell: ({ name }) => <strong>{name}</strong> },
                { title: 'Key', cell: ({ prefix }) => <code>{prefix}…</code> },
                {
                  title: 'Scope',
                  cell: ({ scope }) => (
                    <Badge tone={scope === 'admin' ? 'warning' : 'neutral'}>{humanise(scope)}</Badge>
                  ),
                },
                isAdmin && { title: 'Acts as', cell: ({ userId }) => nameOf(userId) },
                { title: 'Expires', cell: describeExpiry },
                {
                  title: 'Revoke',
                  kind: 'controls',
                  cell: (key) => (
                    <Button
                      tone="ghost"
                      isSmall
                      aria-label={`Revoke ${key.name}`}
                      onClick={() => setRevoking(key)}
                    >
                      Revoke
                    </Button>
                  ),
                },
              ]}
            />
          )
        }
      </Loaded>
      {isCreating && (
        <FormDialog
          title="Create an API key"
          submitLabel="Create key"
          draftKey="new-api-key"
          onSubmit={create}
          onClose={() => setIsCreating(false)}
        >
          <TextField label="Name" name="name" placeholder="Release pipeline" required />
          <SelectField
            label="Scope"
            name="scope"
            options={SCOPES.filter(({ value }) => isAdmin || value !== 'admin')}
          />
          {isAdmin && <HolderField />}
          <SelectField label="Expires" name="days" defaultValue="90" options={LIFETIMES} />
        </FormDialog>
      )}
      {secret && !isCreating && (
        <SecretDialog
          title="Your new API key"
          description="This is the only time it is shown. Send it as a bearer token."
          label="key"
          value={secret}
          onClose={() => setSecret(null)}
        />
      )}
      {revoking && (
        <FormDialog
          title={`Revoke ${revoking.name}?`}
          description="Scripts that use it stop working at once."
          submitLabel="Revoke"
          isDestructive
          onSubmit={() => api.delete(`/api-keys/${revoking.id}`).then(() => refresh('/api-keys'))}
          onClose={() => setRevoking(null)}
        />
      )}
    </Section>
  );
}

function HolderField(): ReactNode {
  const { user } = useMe();
  const others = usePeopleBesides(user.id);
  return (
    <SelectField
      label="Acts as"
      name="userId"
      hint="Another person’s key opens their bots and direct messages. They are told, and it is on the record."
      options={[{ value: '', label: 'You' }, ...others]}
    />
  );
}
