/** Attachments that are not sent yet. Their bytes stay in the browser, so an upload can always start again. */
import * as bytes from 'idb-keyval';
import { v7 as uuid } from 'uuid';
import { ApiError, isTransient } from '../../api/api-error';
import { queryClient } from '../../api/query-client';
import { uploadFile } from '../../api/upload';
import { t } from '../../i18n/translate';
import { Shelf } from '../../lib/shelf';

/** An hour short of the day after which the server forgets idempotency keys and unsent files. */
const SERVER_MEMORY_MS = 23 * 3_600_000;

export interface Upload {
  name: string;
  done?: { fileId: string; at: number };
  refusal?: string;
}

export const uploads = new Shelf<Upload>('upload', localStorage);
/** A browser may refuse to store a file, and then this window still has it. */
const chosenHere = new Map<string, File>();
const running = new Map<string, { fileId: Promise<string>; controller: AbortController }>();

export const isForgotten = (time: number): boolean => Date.now() - time > SERVER_MEMORY_MS;
export const progressKey = (key: string): string[] => ['upload', key];

/** Whether the write was not made and a retry would not help. After a 401, signing in again would. */
export function isRefusal(error: unknown): error is ApiError {
  return error instanceof ApiError && !isTransient(error) && ![401, 408, 429].includes(error.status);
}

/** Returns the key that stands for the file from now on. */
export function startUpload(conversationId: string, file: File): string {
  const key = uuid();
  uploads.set(key, { name: file.name });
  chosenHere.set(key, file);
  void Promise.allSettled([bytes.set(key, file), fileIdOf(conversationId, key)]);
  return key;
}

/** Uploads the file, unless that is done or under way. */
export async function fileIdOf(conversationId: string, key: string): Promise<string> {
  const doneId = doneIdOf(key);
  if (doneId) return doneId;
  if (!running.has(key)) {
    const controller = new AbortController();
    running.set(key, { controller, fileId: upload(conversationId, key, controller.signal) });
  }
  return running.get(key)!.fileId;
}

export function forgetUpload(key: string): void {
  running.get(key)?.controller.abort();
  chosenHere.delete(key);
  uploads.remove(key);
  void Promise.allSettled([bytes.del(key)]);
}

function doneIdOf(key: string): string | undefined {
  const done = uploads.get(key)?.done;
  return done && !isForgotten(done.at) ? done.fileId : undefined;
}

async function upload(conversationId: string, key: string, signal: AbortSignal): Promise<string> {
  const showProgress = (fraction: number | null): void =>
    void queryClient.setQueryData(progressKey(key), fraction);
  const at = Date.now();
  try {
    showProgress(0);
    const file = await (chosenHere.get(key) ?? bytes.get<File>(key).catch(() => undefined));
    if (!file) throw new ApiError(410, t('The browser no longer has the file. Attach it again.'));
    const { id } = await uploadFile(conversationId, file, showProgress, signal);
    // Another window may have been quicker, and both must send the same message.
    const fileId = doneIdOf(key) ?? id;
    uploads.update(key, { done: { fileId, at }, refusal: undefined });
    return fileId;
  } catch (error) {
    if (isRefusal(error)) uploads.update(key, { refusal: error.message });
    throw error;
  } finally {
    showProgress(null);
    running.delete(key);
  }
}
