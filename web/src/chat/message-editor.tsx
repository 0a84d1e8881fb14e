import type { KeyboardEvent, ReactNode } from 'react';
import { api } from '../api/client';
import type { Message } from '../api/types';
import { showWrittenMessage } from '../live/open-timelines';
import { Form, textOf } from '../ui/form';
import { isSendKey } from './keys';

function focusAtEnd(field: HTMLTextAreaElement | null): void {
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}

export function MessageEditor({ message, onDone }: { message: Message; onDone: () => void }): ReactNode {
  async function save(fields: FormData): Promise<void> {
    const text = textOf(fields, 'text');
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
        defaultValue={message.text}
        onKeyDown={onKeyDown}
      />
    </Form>
  );
}
