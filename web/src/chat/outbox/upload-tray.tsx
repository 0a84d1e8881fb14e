import { skipToken, useQuery } from '@tanstack/react-query';
import { Paperclip, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../i18n/translate';
import { useShelved } from '../../lib/shelf';
import { IconButton } from '../../ui/button';
import { progressKey, uploads } from './uploads';

type Removal = { onRemove?: (key: string) => void };

export function UploadTray({ uploadKeys, onRemove }: { uploadKeys: string[] } & Removal): ReactNode {
  if (uploadKeys.length === 0) return null;
  return (
    <ul className="upload-tray">
      {uploadKeys.map((key) => (
        <UploadChip key={key} uploadKey={key} onRemove={onRemove} />
      ))}
    </ul>
  );
}

function UploadChip({ uploadKey, onRemove }: { uploadKey: string } & Removal): ReactNode {
  const { name = t('File'), refusal } = useShelved(uploads, uploadKey) ?? {};
  const progress = useQuery<number | null>({ queryKey: progressKey(uploadKey), queryFn: skipToken }).data;
  return (
    <li>
      <Paperclip />
      <bdi className="truncate">{name}</bdi>
      {typeof progress === 'number' && (
        <progress aria-label={t('Uploading {name}', { name })} value={progress} />
      )}
      {onRemove && refusal && (
        <span className="danger-text" role="alert">
          {refusal}
        </span>
      )}
      {onRemove && (
        <IconButton icon={X} label={t('Remove {name}', { name })} onClick={() => onRemove(uploadKey)} />
      )}
    </li>
  );
}
