import { use, useSyncExternalStore, type KeyboardEvent, type ReactNode } from 'react';
import { api } from '../api/client';
import type { Message } from '../api/types';
import { Shelf } from '../lib/shelf';
import { showWrittenMessage } from '../live/open-timelines';
import { Form, textOf } from '../ui/form';
import { isSendKey } from './keys';
import { MembersContext } from './members-context';
import { idsToMentions, mentionsToIds } from './namesakes';

/** The one message that is being edited in each conversation or thread. */
const edits = new Shelf<{ messageId: string; text: string }>('edit', sessionStorage);

export function startEditing(placeId: string, { id, text }: Message): void {
  edits.set(placeId, { messageId: id, text });
}

export function useEditingId(placeId: string): string | undefined {
  return useSyncExternalStore(edits.subscribe, () => edits.get(placeId)?.messageId);
}

function focusAtEnd(field: HTMLTextAreaElement | null): void {
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}

export function MessageEditor({ message, placeId }: { message: Message; placeId: string }): ReactNode {
  const members = use(MembersContext);
  const onDone = (): void => edits.remove(placeId);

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
    <Form submitLabel="Save" onSubmit={save} onCancel={onDone}>
      <textarea
        ref={focusAtEnd}
        className="input"
        name="text"
        aria-label="Edit message"
        defaultValue={idsToMentions(edits.get(placeId)?.text ?? '', members)}
        onChange={({ target }) => edits.update(placeId, { text: target.value })}
        onKeyDown={onKeyDown}
      />
    </Form>
  );
}
