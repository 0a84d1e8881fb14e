import { CircleAlert, Paperclip, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../ui/button';
import { Spinner } from '../ui/states';
import type { Unsent } from './use-outbox';
import type { Upload } from './use-uploads';

export function UploadTray({
  uploads,
  onRemove,
}: {
  uploads: Upload[];
  onRemove: (upload: Upload) => void;
}): ReactNode {
  if (uploads.length === 0) return null;
  return (
    <ul className="upload-tray">
      {uploads.map((upload) => (
        <li key={upload.key}>
          <Paperclip />
          <bdi className="truncate">{upload.name}</bdi>
          {upload.error && (
            <span className="danger-text" role="alert">
              {upload.error}
            </span>
          )}
          {!upload.error && !upload.fileId && (
            <progress aria-label={`Uploading ${upload.name}`} value={upload.progress} />
          )}
          <IconButton icon={X} label={`Remove ${upload.name}`} onClick={() => onRemove(upload)} />
        </li>
      ))}
    </ul>
  );
}

export function UnsentNote({ unsent, onEdit }: { unsent: Unsent; onEdit: () => void }): ReactNode {
  return (
    <div className={unsent.error ? 'note danger' : 'note'} role="alert">
      {unsent.error ? <CircleAlert /> : <Spinner />}
      <span className="grow">
        {unsent.error ? `Not sent. ${unsent.error.message}` : 'Still sending…'}
        <q className="truncate">{unsent.text}</q>
      </span>
      {unsent.error && (
        <>
          <Button isSmall onClick={unsent.retry}>
            Send again
          </Button>
          <Button isSmall onClick={onEdit}>
            Edit
          </Button>
        </>
      )}
    </div>
  );
}
