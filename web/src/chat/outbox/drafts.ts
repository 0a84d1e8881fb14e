import { t } from '../../i18n/translate';
import { Shelf, useShelved } from '../../lib/shelf';
import { toast } from '../../ui/toasts';
import { forgetUpload, startUpload } from './uploads';

const MOST_ATTACHMENTS = 10;

/** Where one writes: a conversation, or one of its threads. */
export interface Place {
  conversationId: string;
  threadId?: string;
}

export interface Draft {
  text: string;
  uploadKeys: string[];
}

export const EMPTY_DRAFT: Draft = { text: '', uploadKeys: [] };
const drafts = new Shelf<Draft>('draft', localStorage);

export const idOfPlace = ({ conversationId, threadId }: Place): string => threadId ?? conversationId;
export const draftAt = (place: Place): Draft => drafts.get(idOfPlace(place)) ?? EMPTY_DRAFT;

export function useDraft(place: Place): Draft {
  return useShelved(drafts, idOfPlace(place)) ?? EMPTY_DRAFT;
}

export function changeDraft(place: Place, change: Partial<Draft>): void {
  const draft = { ...draftAt(place), ...change };
  if (draft.text || draft.uploadKeys.length > 0) drafts.set(idOfPlace(place), draft);
  else drafts.remove(idOfPlace(place));
}

export function attachFiles(place: Place, files: FileList): void {
  const { uploadKeys } = draftAt(place);
  if (uploadKeys.length + files.length > MOST_ATTACHMENTS)
    return toast(t('A message takes at most {count} files.', { count: MOST_ATTACHMENTS }), 'error');
  const added = [...files].map((file) => startUpload(place.conversationId, file));
  changeDraft(place, { uploadKeys: [...uploadKeys, ...added] });
}

export function detachFile(place: Place, key: string): void {
  changeDraft(place, { uploadKeys: draftAt(place).uploadKeys.filter((held) => held !== key) });
  forgetUpload(key);
}
