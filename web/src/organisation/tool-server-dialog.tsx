import type { ReactNode } from 'react';
import { api } from '../api/client';
import { patchChanged } from '../api/patch-changed';
import type { ToolServer } from '../api/types';
import { t } from '../i18n/translate';
import { FormDialog } from '../ui/dialog';
import { Check, SelectField, TextField } from '../ui/fields';
import { optionalTextOf, textOf } from '../ui/form';
import { AUDIENCES, refreshServers, SERVERS_PATH } from './tool-servers';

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
      title={server ? t('Edit {name}', { name: server.name }) : t('Add a tool server')}
      submitLabel={server ? t('Save') : t('Add server')}
      draftKey={`tool-server.${server?.id}`}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField
        label={t('Name')}
        name="name"
        defaultValue={server?.name}
        placeholder={t('Issue tracker')}
        required
      />
      <TextField
        label={t('URL')}
        name="url"
        type="url"
        defaultValue={server?.url}
        placeholder={'https://tools.example.com/mcp'}
        hint={t('An MCP server that speaks Streamable HTTP.')}
        required
      />
      <div className="columns">
        <TextField label={t('Header')} name="header" defaultValue="Authorization" required />
        <TextField
          label={t('Header value')}
          name="secret"
          type="password"
          autoComplete="new-password"
          placeholder={'Bearer …'}
          hint={
            server?.hasHeaders
              ? t('Leave it empty to keep the stored headers.')
              : t('Optional. It is never shown again.')
          }
        />
      </div>
      {server?.hasHeaders && <Check label={t('Remove the stored headers')} name="dropHeaders" />}
      <SelectField
        label={t('Available to')}
        name="availableTo"
        defaultValue={server?.availableTo ?? 'admins'}
        options={AUDIENCES}
        hint={t('With administrators’ bots, a call for anyone else always asks the bot’s owner.')}
      />
    </FormDialog>
  );
}
