import { Download, File, FileArchive, FileAudio, FileImage, FileText, FileVideo } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { useResource } from '../api/hooks';
import type { StoredFile } from '../api/types';
import { t } from '../i18n/translate';
import { formatBytes } from '../lib/format';
import { useAction } from '../lib/use-action';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Identity } from '../ui/layout';

const PREVIEW = { width: 360, height: 260 };
const ICONS = {
  image: FileImage,
  video: FileVideo,
  audio: FileAudio,
  document: FileText,
  archive: FileArchive,
  other: File,
};

const downloadUrlPath = (file: StoredFile): string => `/files/${file.id}/download-url`;

/** Download addresses are short-lived, so one is asked for at the moment of the click. */
function useDownload(file: StoredFile): () => void {
  const download = useAction(async () => {
    const { url } = await api.get<{ url: string }>(downloadUrlPath(file));
    Object.assign(document.createElement('a'), {
      href: url,
      download: file.fileName,
      target: '_blank',
      rel: 'noopener',
    }).click();
  });
  return () => download.mutate();
}

export function Attachments({ files }: { files: StoredFile[] }): ReactNode {
  if (files.length === 0) return null;
  return (
    <div className="attachments">
      {files.map((file) =>
        file.width && file.height ? (
          <ImagePreview key={file.id} file={file} width={file.width} height={file.height} />
        ) : (
          <FileChip key={file.id} file={file} />
        ),
      )}
    </div>
  );
}

function FileChip({ file }: { file: StoredFile }): ReactNode {
  const Icon = ICONS[file.fileType];
  return (
    <button className="file-chip" onClick={useDownload(file)}>
      <span className="visually-hidden">{t('Download')}</span>
      <Identity
        picture={
          <span className="emblem">
            <Icon />
          </span>
        }
        name={file.fileName}
        detail={formatBytes(file.fileSize)}
      />
      <Download />
    </button>
  );
}

function ImagePreview({
  file,
  width,
  height,
}: {
  file: StoredFile;
  width: number;
  height: number;
}): ReactNode {
  const source = useResource<{ url: string }>(downloadUrlPath(file), { staleTime: 'static', gcTime: 0 });
  const download = useDownload(file);
  const [isBroken, setIsBroken] = useState(false);
  const [isEnlarged, setIsEnlarged] = useState(false);
  if (isBroken || source.error) return <FileChip file={file} />;

  // The space is held before the picture loads, so the messages around it do not jump.
  const scale = Math.min(1, PREVIEW.width / width, PREVIEW.height / height);
  return (
    <>
      <button
        className="image-preview"
        style={{ width: width * scale, aspectRatio: `${width} / ${height}` }}
        aria-label={t('Enlarge {name}', { name: file.fileName })}
        onClick={() => void source.refetch().then(() => setIsEnlarged(true))}
      >
        {source.data && <img src={source.data.url} alt="" onError={() => setIsBroken(true)} />}
      </button>
      {isEnlarged && (
        <Dialog
          title={file.fileName}
          description={`${width} × ${height} · ${formatBytes(file.fileSize)}`}
          size="wide"
          closesOnBackdrop
          onClose={() => setIsEnlarged(false)}
        >
          <img className="enlarged" src={source.data?.url} alt={file.fileName} />
          <div className="form-actions">
            <Button icon={Download} onClick={download}>
              {t('Download')}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
