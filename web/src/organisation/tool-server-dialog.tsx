import type { ReactNode } from 'react';
import { api } from '../api/client';
import { patchChanged } from '../api/patch-changed';
import { refresh } from '../api/query-client';
import type { Choice, ToolServer } from '../api/types';
import { FormDialog } from '../ui/dialog';
import { Check, SelectField, TextField } from '../ui/fields';
import { optionalTextOf, textOf } from '../ui/form';

export const SERVERS_PATH = '/admin/tool-servers';

export const AUDIENCES: Choice<ToolServer['availableTo']>[] = [
  { value: 'admins', label: 'Administrators’ bots' },
  { value: 'members', label: 'Everyone’s bots' },
];

export const refreshServers = (): Promise<unknown> =>
  Promise.all([refresh(SERVERS_PATH), refresh('/tool-servers')]);

export function ToolServerDialog({
  server,
  onClose,
}: {
  server?: ToolServer;
  onClose: () => void;
}): ReactNode {
  async function save(fields: FormData, changed: Set<string>): Promise<void> {
    const secret = optionalTextOf(fields, 'secret');
    const values = {
      name: textOf(fields, 'name'),
      url: textOf(fields, 'url'),
      availableTo: textOf(fields, 'availableTo'),
      headers: secret && { [textOf(fields, 'header').trim()]: secret },
    };
    if (secret || fields.has('dropHeaders')) changed.add('headers');
    await (server
      ? patchChanged(`${SERVERS_PATH}/${server.id}`, values, changed)
      : api.post(SERVERS_PATH, values));
    await refreshServers();
  }

  return (
    <FormDialog
      title={server ? `Edit ${server.name}` : 'Add a tool server'}
      submitLabel={server ? 'Save' : 'Add server'}
      draftKey={`tool-server.${server?.id}`}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField label="Name" name="name" defaultValue={server?.name} placeholder="Issue tracker" required />
      <TextField
        label="URL"
        name="url"
        type="url"
        defaultValue={server?.url}
        placeholder="https://tools.example.com/mcp"
        hint="An MCP server that speaks Streamable HTTP."
        required
      />
      <div className="columns">
        <TextField label="Header" name="header" defaultValue="Authorization" required />
        <TextField
          label="Header value"
          name="secret"
          type="password"
          autoComplete="new-password"
          placeholder="Bearer …"
          hint={
            server?.hasHeaders
              ? 'Leave it empty to keep the stored headers.'
              : 'Optional. It is never shown again.'
          }
        />
      </div>
      {server?.hasHeaders && <Check label="Remove the stored headers" name="dropHeaders" />}
      <SelectField
        label="Available to"
        name="availableTo"
        defaultValue={server?.availableTo ?? 'admins'}
        options={AUDIENCES}
        hint="With administrators’ bots, a call for anyone else always asks the bot’s owner."
      />
    </FormDialog>
  );
}
