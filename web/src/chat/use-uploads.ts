import { useState } from 'react';
import { v7 as uuid } from 'uuid';
import { uploadFile } from '../api/upload';
import { toast } from '../ui/toasts';

const MOST_ATTACHMENTS = 10;

export interface Upload {
  key: string;
  name: string;
  progress: number;
  fileId?: string;
  error?: string;
  controller: AbortController;
}

interface Uploads {
  uploads: Upload[];
  add: (files: FileList) => void;
  remove: (upload: Upload) => void;
  clear: () => void;
}

export function useUploads(conversationId: string): Uploads {
  const [uploads, setUploads] = useState<Upload[]>([]);

  function start(file: File): Upload {
    const upload: Upload = { key: uuid(), name: file.name, progress: 0, controller: new AbortController() };
    const update = (change: Partial<Upload>): void =>
      setUploads((all) => all.map((held) => (held.key === upload.key ? { ...held, ...change } : held)));
    uploadFile(conversationId, file, (progress) => update({ progress }), upload.controller.signal).then(
      ({ id }) => update({ fileId: id }),
      (error: Error) => update({ error: error.message }),
    );
    return upload;
  }

  return {
    uploads,
    add(files) {
      if (uploads.length + files.length > MOST_ATTACHMENTS)
        return toast(`A message takes at most ${MOST_ATTACHMENTS} files.`, 'error');
      const started = [...files].map(start);
      setUploads((all) => [...all, ...started]);
    },
    remove({ key, controller }) {
      controller.abort();
      setUploads((all) => all.filter((held) => held.key !== key));
    },
    clear: () => setUploads([]),
  };
}
