import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { refresh } from '../api/query-client';
import type { Bot, Conversation } from '../api/types';
import { uploadFile } from '../api/upload';
import { t } from '../i18n/translate';
import { FormDialog } from '../ui/dialog';
import { TextArea, TextField } from '../ui/fields';
import { textOf } from '../ui/form';

const MOST_FILE_BYTES = 20 * 1024 * 1024;

interface AddProps {
  bot: Bot;
  onClose: () => void;
}

export const knowledgePath = (bot: Bot): string => `/bots/${bot.id}/knowledge`;

function addDocument(bot: Bot, document: object, idempotencyKey?: string): Promise<unknown> {
  return api.post(knowledgePath(bot), document, idempotencyKey).finally(() => refresh(knowledgePath(bot)));
}

export function AddTextDialog({ bot, onClose }: AddProps): ReactNode {
  return (
    <FormDialog
      title={t('Add text')}
      size="wide"
      submitLabel={t('Add')}
      draftKey={`knowledge-${bot.id}`}
      onSubmit={(fields) => addDocument(bot, { name: textOf(fields, 'name'), text: textOf(fields, 'text') })}
      onClose={onClose}
    >
      <TextField
        label={t('Name')}
        name="name"
        maxLength={255}
        hint={t('Answers name their source by it.')}
        required
      />
      <TextArea label={t('Text')} name="text" rows={10} required />
    </FormDialog>
  );
}

export function AddFilesDialog({ bot, onClose }: AddProps): ReactNode {
  const [files, setFiles] = useState<File[]>([]);
  // A second try repeats each file's request under the same key, so no file is added twice.
  const [uploadIds] = useState(() => new Map<string, string>());

  async function add(): Promise<void> {
    const large = files.find(({ size }) => size > MOST_FILE_BYTES);
    if (large) throw new Error(t('The file "{name}" is larger than 20 MiB.', { name: large.name }));
    // An upload belongs to a conversation, where nobody else sees it.
    const dm = await api.post<Conversation>('/conversations', { type: 'dm', botId: bot.id });
    for (const file of files) {
      const version = `${file.name} ${file.size} ${file.lastModified}`;
      const fileId =
        uploadIds.get(version) ?? (await uploadFile(dm.id, file, () => {}, new AbortController().signal)).id;
      uploadIds.set(version, fileId);
      await addDocument(bot, { fileId }, fileId);
    }
  }

  return (
    <FormDialog title={t('Add files')} submitLabel={t('Add')} onSubmit={add} onClose={onClose}>
      <TextField
        label={t('Files')}
        type="file"
        multiple
        required
        hint={t(
          'PDF, or text such as Markdown and CSV, of up to 20 MiB each. Scans and pictures are not read.',
        )}
        onChange={({ target }) => setFiles([...(target.files ?? [])])}
      />
    </FormDialog>
  );
}
