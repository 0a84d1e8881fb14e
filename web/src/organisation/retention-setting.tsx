import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { useResource } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Retention } from '../api/types';
import { t } from '../i18n/translate';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { Setting } from '../ui/layout';
import { Loaded } from '../ui/states';

const PATH = '/admin/retention';

async function save(fields: FormData): Promise<void> {
  const days = fields.get('messageDays');
  await api.patch(PATH, { messageDays: days === '' ? null : Number(days) });
  await refresh(PATH);
}

export function RetentionSetting(): ReactNode {
  const [isEditing, setIsEditing] = useState(false);
  return (
    <Loaded query={useResource<Retention>(PATH)}>
      {({ messageDays }) => (
        <Setting
          title={t('Message retention')}
          description={
            messageDays === null
              ? t('Messages are kept until somebody deletes them.')
              : t(
                  'Messages and their files are erased after {days, plural, one {{days} day} other {{days} days}}.',
                  { days: messageDays },
                )
          }
        >
          <Button onClick={() => setIsEditing(true)}>{t('Change retention')}</Button>
          {isEditing && (
            <FormDialog
              title={t('Message retention')}
              description={t(
                'Older messages and their files are erased in every conversation, starting now. This cannot be undone.',
              )}
              submitLabel={t('Save')}
              isDestructive
              onSubmit={save}
              onClose={() => setIsEditing(false)}
            >
              <TextField
                label={t('Days to keep messages')}
                name="messageDays"
                type="number"
                min={1}
                max={36_500}
                defaultValue={messageDays ?? ''}
                hint={t('Leave it empty to keep them for good.')}
              />
            </FormDialog>
          )}
        </Setting>
      )}
    </Loaded>
  );
}
