import { v7 as uuid } from 'uuid';
import { t } from '../i18n/translate';
import { api, ApiError } from './client';
import type { StoredFile } from './types';

interface Target {
  url: string;
  method: string;
  headers: Record<string, string>;
}

export async function uploadFile(
  conversationId: string,
  source: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<StoredFile> {
  const { upload, file } = await api.post<{ upload: Target; file: StoredFile }>(
    `/conversations/${conversationId}/files`,
    { fileName: source.name, fileSize: source.size, mimeType: source.type || 'application/octet-stream' },
    // Two files may have one name and size.
    uuid(),
  );
  signal.throwIfAborted();
  await sendBytes(upload, source, onProgress, signal);
  return api.post(`/files/${file.id}/confirm`);
}

/** XMLHttpRequest, because fetch reports no upload progress. */
function sendBytes(
  target: Target,
  source: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(target.method, target.url);
    for (const [name, value] of Object.entries(target.headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onloadend = () => {
      if (request.status === 0)
        reject(new ApiError(0, t('{origin} cannot be reached.', { origin: new URL(target.url).origin })));
      else if (request.status >= 300)
        reject(
          new ApiError(request.status, t('The file store answered {status}.', { status: request.status })),
        );
      else resolve();
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(source);
  });
}
