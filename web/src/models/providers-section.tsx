import { Pencil, Plus, RefreshCw, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { refresh } from '../api/query-client';
import type { ModelProvider } from '../api/types';
import { countOf } from '../lib/format';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { Section } from '../ui/layout';
import { Menu } from '../ui/menu';
import { Table } from '../ui/table';
import { ProviderDialog } from './provider-dialog';
import { modelsPath, PROVIDERS_PATH, useProviderModels } from './providers';

export function ProvidersSection({
  providers,
  onAdd,
}: {
  providers: ModelProvider[];
  onAdd: () => void;
}): ReactNode {
  return (
    <Section
      title="Providers"
      description="Botyard keeps their keys. No bot and no member ever sees one."
      action={
        <Button icon={Plus} onClick={onAdd}>
          Add provider
        </Button>
      }
    >
      <Table
        label="Providers"
        rows={providers}
        columns={[
          {
            title: 'Provider',
            cell: ({ name, baseUrl }) => (
              <div>
                <strong>{name}</strong>
                <p className="hint">{baseUrl}</p>
              </div>
            ),
          },
          { title: 'Key', cell: ({ hasApiKey }) => (hasApiKey ? 'Stored' : 'None') },
          { title: 'Connection', cell: ({ id }) => <Connection providerId={id} /> },
          { title: 'Options', kind: 'controls', cell: (provider) => <ProviderMenu provider={provider} /> },
        ]}
      />
    </Section>
  );
}

function Connection({ providerId }: { providerId: string }): ReactNode {
  const { data = [], error, isFetching } = useProviderModels(providerId);
  if (isFetching) return <Badge>Testing…</Badge>;
  return (
    <div>
      <Badge tone={error ? 'danger' : 'success'}>{error ? 'Failed' : 'Connected'}</Badge>
      <p className="hint">{error?.message ?? countOf(data.length, 'model')}</p>
    </div>
  );
}

function ProviderMenu({ provider }: { provider: ModelProvider }): ReactNode {
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null);
  const close = (): void => setDialog(null);
  return (
    <>
      <Menu
        trigger={`Options for ${provider.name}`}
        entries={[
          { label: 'Test again', icon: RefreshCw, onSelect: () => void refresh(modelsPath(provider.id)) },
          { label: 'Edit', icon: Pencil, onSelect: () => setDialog('edit') },
          { label: 'Remove', icon: Trash2, isDestructive: true, onSelect: () => setDialog('remove') },
        ]}
      />
      {dialog === 'edit' && <ProviderDialog provider={provider} onClose={close} />}
      {dialog === 'remove' && (
        <FormDialog
          title={`Remove ${provider.name}?`}
          description="Its key is deleted. A provider that a tier uses cannot be removed."
          submitLabel="Remove"
          isDestructive
          onSubmit={() => api.delete(`${PROVIDERS_PATH}/${provider.id}`).then(() => refresh(PROVIDERS_PATH))}
          onClose={close}
        />
      )}
    </>
  );
}
