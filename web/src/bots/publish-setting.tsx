import { useState, type ReactNode } from 'react';
import { v7 as uuid } from 'uuid';
import { api } from '../api/client';
import { useList } from '../api/hooks';
import { refresh } from '../api/query-client';
import type { Bot, Template } from '../api/types';
import { withFirstNote } from '../api/unanswered';
import { t } from '../i18n/translate';
import { useAction } from '../lib/use-action';
import { Button } from '../ui/button';
import { FormDialog } from '../ui/dialog';
import { Setting } from '../ui/layout';
import { toast } from '../ui/toasts';

export function PublishSetting({ bot }: { bot: Bot }): ReactNode {
  const templates = useList<Template>('/bot-templates');
  const [isReplacing, setIsReplacing] = useState(false);
  const earlier =
    templates.data?.filter(
      ({ name, sharedByUserId }) => name === bot.name && sharedByUserId === bot.ownerUserId,
    ) ?? [];

  async function publish(): Promise<void> {
    try {
      // The request has no body, so the profile stands in: the same one is a retry, another is a new version.
      const { id } = await withFirstNote(['template', bot], uuid(), (key) =>
        api.post<Template>(`/bots/${bot.id}/template-shares`, {}, key),
      );
      for (const old of earlier) if (old.id !== id) await api.delete(`/bot-templates/${old.id}`);
      toast(t('Published to the template gallery'));
    } finally {
      await refresh('/bot-templates');
    }
  }
  const publishFirst = useAction(publish);

  return (
    <Setting
      title={t('Publish as a template')}
      description={t('Colleagues can start their own bots from a copy of the saved profile.')}
    >
      {earlier.length > 0 ? (
        <Button key="update" onClick={() => setIsReplacing(true)}>
          {t('Update template')}
        </Button>
      ) : (
        <Button isBusy={publishFirst.isPending || templates.isFetching} onClick={() => publishFirst.mutate()}>
          {t('Publish')}
        </Button>
      )}
      {isReplacing && (
        <FormDialog
          title={t('Update the template {name}?', { name: bot.name })}
          description={t(
            'The saved profile replaces the template that you published under this name. Bots made from it stay as they are.',
          )}
          submitLabel={t('Update template')}
          onSubmit={publish}
          onClose={() => setIsReplacing(false)}
        />
      )}
    </Setting>
  );
}
