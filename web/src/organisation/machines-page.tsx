import { Laptop, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { useList, useResource } from '../api/hooks';
import { patchChanged } from '../api/patch-changed';
import { refresh } from '../api/query-client';
import type { BotSettings, Machine } from '../api/types';
import { humanise } from '../lib/format';
import { useAction } from '../lib/use-action';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { Select, SelectField, TextField } from '../ui/fields';
import { Identity, Section } from '../ui/layout';
import { Menu } from '../ui/menu';
import { EmptyState, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { choicesUpTo } from './local-execution';

const write = (request: Promise<unknown>): Promise<void> => request.then(() => refresh('/machines'));

export function MachinesPage(): ReactNode {
  const machines = useList<Machine>('/machines');
  const ceiling =
    useResource<BotSettings>('/bot-settings').data?.capabilities.localExecutionCeiling ?? 'always_allow';
  const [isAdding, setIsAdding] = useState(false);
  const allow = useAction(
    ({ id, ...change }: { id: string; localExecution: string }) =>
      write(api.patch(`/machines/${id}`, change)),
    { done: 'Saved' },
  );

  return (
    <Section
      title="My machines"
      description="Decide what your bots may run on each of your computers. Botyard answers their requests; the program on the machine obeys."
      action={
        <Button tone="primary" icon={Plus} onClick={() => setIsAdding(true)}>
          Add machine
        </Button>
      }
    >
      <Loaded query={machines}>
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState icon={Laptop} title="No machines yet">
              Add the computer that an agent runs on, and it can ask you before each command.
            </EmptyState>
          ) : (
            <Table
              label="Machines"
              rows={rows}
              columns={[
                {
                  title: 'Machine',
                  cell: ({ id, name }) => (
                    <Identity
                      picture={
                        <span className="emblem">
                          <Laptop />
                        </span>
                      }
                      name={name}
                      detail={<code>{id}</code>}
                    />
                  ),
                },
                {
                  title: 'Local execution',
                  cell: ({ id, name, localExecution }) => (
                    <Select
                      aria-label={`Local execution on ${name}`}
                      value={localExecution}
                      options={choicesUpTo(ceiling)}
                      onChange={({ target }) => allow.mutate({ id, localExecution: target.value })}
                    />
                  ),
                },
                {
                  title: 'In force',
                  cell: ({ localExecution, effectiveLocalExecution: inForce }) =>
                    inForce === localExecution ? (
                      humanise(inForce)
                    ) : (
                      <Badge tone="warning">{humanise(inForce)}, by policy</Badge>
                    ),
                },
                { title: 'Options', kind: 'controls', cell: (machine) => <MachineMenu machine={machine} /> },
              ]}
            />
          )
        }
      </Loaded>
      {isAdding && (
        <FormDialog
          title="Add a machine"
          submitLabel="Add machine"
          draftKey="new-machine"
          onSubmit={(fields) => write(api.post('/machines', Object.fromEntries(fields)))}
          onClose={() => setIsAdding(false)}
        >
          <TextField label="Name" name="name" placeholder="Work laptop" required />
          <SelectField
            label="Local execution"
            name="localExecution"
            defaultValue={ceiling === 'never_allow' ? ceiling : 'ask_every_time'}
            options={choicesUpTo(ceiling)}
          />
        </FormDialog>
      )}
    </Section>
  );
}

function MachineMenu({ machine }: { machine: Machine }): ReactNode {
  const [dialog, setDialog] = useState<'rename' | 'remove' | null>(null);
  const close = (): void => setDialog(null);
  const path = `/machines/${machine.id}`;
  return (
    <>
      <Menu
        trigger={`Options for ${machine.name}`}
        entries={[
          { label: 'Rename', icon: Pencil, onSelect: () => setDialog('rename') },
          { label: 'Remove', icon: Trash2, isDestructive: true, onSelect: () => setDialog('remove') },
        ]}
      />
      {dialog === 'rename' && (
        <FormDialog
          title="Rename machine"
          submitLabel="Rename"
          draftKey={path}
          onSubmit={(fields, changed) => write(patchChanged(path, Object.fromEntries(fields), changed))}
          onClose={close}
        >
          <TextField label="Name" name="name" defaultValue={machine.name} required />
        </FormDialog>
      )}
      {dialog === 'remove' && (
        <FormDialog
          title={`Remove ${machine.name}?`}
          description="Bots can no longer ask to run anything on it."
          submitLabel="Remove"
          isDestructive
          onSubmit={() => write(api.delete(path))}
          onClose={close}
        />
      )}
    </>
  );
}
