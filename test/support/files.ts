import { Bot, Person } from './cast';

type Speaker = Bot | Person;

export const PDF = Buffer.from('%PDF-1.7\n%%EOF\n');

/** A one-pixel PNG whose header claims the given size. */
export function png(width: number, height: number) {
  const bytes = Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
    'base64',
  );
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

/** Starts an upload in the speaker's dialect. */
export async function startUpload(
  speaker: Speaker,
  conversationId: string,
  name = 'notes.txt',
  size = 1,
  mimeType = 'application/octet-stream',
): Promise<{ id: string; url: string }> {
  if (speaker instanceof Bot) {
    const declared = {
      conversation_id: conversationId,
      file_name: name,
      file_size: size,
      mime_type: mimeType,
    };
    const { upload } = await speaker.post('/bot/files/upload_sessions', declared);
    return { id: upload.file_id, url: upload.upload_url };
  }
  const declared = { fileName: name, fileSize: size, mimeType };
  const { file, upload } = await speaker.post(`/conversations/${conversationId}/files`, declared);
  return { id: file.id, url: upload.url };
}

/** Sends bytes to an upload URL, and gives the status. */
export async function put(url: string, bytes: Buffer | string, headers: Record<string, string> = {}) {
  const response = await fetch(url, { method: 'PUT', body: Buffer.from(bytes), headers });
  await response.arrayBuffer();
  return response.status;
}

export function confirm(speaker: Speaker, conversationId: string, id: string) {
  return speaker instanceof Bot
    ? speaker.request('POST', `/bot/files/${id}/confirm`, { conversation_id: conversationId })
    : speaker.request('POST', `/files/${id}/confirm`);
}

/** Uploads and confirms a file, and gives its id. */
export async function upload(
  speaker: Speaker,
  conversationId: string,
  name = 'notes.txt',
  bytes: Buffer | string = 'Some notes',
  mimeType?: string,
) {
  const { id, url } = await startUpload(speaker, conversationId, name, Buffer.byteLength(bytes), mimeType);
  expect(await put(url, bytes)).toBe(200);
  expect(await confirm(speaker, conversationId, id)).toMatchObject({ status: 200 });
  return id;
}

/** The answer to a request for a download URL, with `url` set in either dialect. */
export async function askToDownload(speaker: Speaker, conversationId: string, id: string) {
  const path =
    speaker instanceof Bot
      ? `/bot/files/${id}/download_url?conversation_id=${conversationId}`
      : `/files/${id}/download-url`;
  const answer = await speaker.request('GET', path);
  return { ...answer, url: (answer.body.download_url ?? answer.body.url) as string };
}

export async function download(speaker: Speaker, conversationId: string, id: string, headers = {}) {
  const answer = await askToDownload(speaker, conversationId, id);
  expect(answer).toMatchObject({ status: 200 });
  const response = await fetch(answer.url, { headers });
  return {
    status: response.status,
    headers: response.headers,
    bytes: Buffer.from(await response.arrayBuffer()),
  };
}
