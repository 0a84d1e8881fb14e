import { Laptop, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { useList, useResource } from '../api/hooks';
import { patchChanged } from '../api/patch-changed';
import { refresh } from '../api/query-client';
import type { BotSettings, Machine } from '../api/types';
import { t } from '../i18n/translate';
import { useAction } from '../lib/use-action';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { Select, SelectField, TextField } from '../ui/fields';
import { Identity, Section } from '../ui/layout';
import { Menu } from '../ui/menu';
import { EmptyState, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { choicesUpTo, LOCAL_EXECUTION_NAMES } from './local-execution';

const write = (request: Promise<unknown>): Promise<void> => request.then(() => refresh('/machines'));

export function MachinesPage(): ReactNode {
  const machines = useList<Machine>('/machines');
  const ceiling =
    useResource<BotSettings>('/bot-settings').data?.capabilities.localExecutionCeiling ?? 'always_allow';
  const [isAdding, setIsAdding] = useState(false);
  const allow = useAction(
    ({ id, ...change }: { id: string; localExecution: string }) =>
      write(api.patch(`/machines/${id}`, change)),
    { done: t('Saved') },
  );

  return (
    <Section
      title={t('My machines')}
      description={t(
        'Decide what your bots may run on each of your computers. Botyard answers their requests; the program on the machine obeys.',
      )}
      action={
        <Button tone="primary" icon={Plus} onClick={() => setIsAdding(true)}>
          {t('Add machine')}
        </Button>
      }
    >
      <Loaded query={machines}>
        {(rows) =>
          rows.length === 0 ? (
            <EmptyState icon={Laptop} title={t('No machines yet')}>
              {t('Add the computer that an agent runs on, and it can ask you before each command.')}
            </EmptyState>
          ) : (
            <Table
              label={t('Machines')}
              rows={rows}
              columns={[
                {
                  title: t('Machine'),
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
                  title: t('Local execution'),
                  cell: ({ id, name, localExecution }) => (
                    <Select
                      aria-label={t('Local execution on {name}', { name })}
                      value={localExecution}
                      options={choicesUpTo(ceiling)}
                      onChange={({ target }) => allow.mutate({ id, localExecution: target.value })}
                    />
                  ),
                },
                {
                  title: t('In force'),
                  cell: ({ localExecution, effectiveLocalExecution: inForce }) =>
                    inForce === localExecution ? (
                      LOCAL_EXECUTION_NAMES[inForce]
                    ) : (
                      <Badge tone="warning">
                        {t('{setting}, by policy', { setting: LOCAL_EXECUTION_NAMES[inForce] })}
                      </Badge>
                    ),
                },
                {
                  title: t('Options'),
                  kind: 'controls',
                  cell: (machine) => <MachineMenu machine={machine} />,
                },
              ]}
            />
          )
        }
      </Loaded>
      {isAdding && (
        <FormDialog
          title={t('Add a machine')}
          submitLabel={t('Add machine')}
          draftKey="new-machine"
          onSubmit={(fields) => write(api.post('/machines', Object.fromEntries(fields)))}
          onClose={() => setIsAdding(false)}
        >
          <TextField label={t('Name')} name="name" placeholder={t('Work laptop')} required />
          <SelectField
            label={t('Local execution')}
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
        trigger={t('Options for {name}', { name: machine.name })}
        entries={[
          { label: t('Rename'), icon: Pencil, onSelect: () => setDialog('rename') },
          { label: t('Remove'), icon: Trash2, isDestructive: true, onSelect: () => setDialog('remove') },
        ]}
      />
      {dialog === 'rename' && (
        <FormDialog
          title={t('Rename machine')}
          submitLabel={t('Rename')}
          draftKey={path}
          onSubmit={(fields, changed) => write(patchChanged(path, Object.fromEntries(fields), changed))}
          onClose={close}
        >
          <TextField label={t('Name')} name="name" defaultValue={machine.name} required />
        </FormDialog>
      )}
      {dialog === 'remove' && (
        <FormDialog
          title={t('Remove {name}?', { name: machine.name })}
          description={t('Bots can no longer ask to run anything on it.')}
          submitLabel={t('Remove')}
          isDestructive
          onSubmit={() => write(api.delete(path))}
          onClose={close}
        />
      )}
    </>
  );
}
