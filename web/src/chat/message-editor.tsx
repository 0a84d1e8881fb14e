import { use, type KeyboardEvent, type ReactNode } from 'react';
import { api } from '../api/client';
import type { Message } from '../api/types';
import { t } from '../i18n/translate';
import { Shelf, useShelved } from '../lib/shelf';
import { showWrittenMessage } from '../live/open-timelines';
import { Form, textOf } from '../ui/form';
import { isSendKey } from './keys';
import { MembersContext } from './members-context';
import { idsToMentions, mentionsToIds } from './namesakes';

/** The id of the one message that is being edited in each conversation or thread. */
const editing = new Shelf<string>('editing', sessionStorage);
/** By message, so that turning to another message loses nothing. */
const editedTexts = new Shelf<string>('edited-text', sessionStorage);

export const startEditing = (placeId: string, { id }: Message): void => editing.set(placeId, id);
export const useEditingId = (placeId: string): string | undefined => useShelved(editing, placeId);

function focusAtEnd(field: HTMLTextAreaElement | null): void {
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}

export function MessageEditor({ message, placeId }: { message: Message; placeId: string }): ReactNode {
  const members = use(MembersContext);

  function onDone(): void {
    editing.remove(placeId);
    editedTexts.remove(message.id);
  }

  async function save(fields: FormData): Promise<void> {
    const text = mentionsToIds(textOf(fields, 'text'), members);
    if (text !== message.text) showWrittenMessage(await api.patch(`/messages/${message.id}`, { text }));
    onDone();
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key === 'Escape') onDone();
    else if (isSendKey(event)) event.currentTarget.form?.requestSubmit();
    else return;
    event.preventDefault();
  }

  return (
    <Form submitLabel={t('Save')} onSubmit={save} onCancel={onDone}>
      <textarea
        ref={focusAtEnd}
        className="input"
        name="text"
        aria-label={t('Edit message')}
        defaultValue={editedTexts.get(message.id) ?? idsToMentions(message.text, members)}
        onChange={({ target }) => editedTexts.set(message.id, target.value)}
        onKeyDown={onKeyDown}
      />
    </Form>
  );
}
