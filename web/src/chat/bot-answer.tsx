import { Eye, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client';
import { KEPT_FRESH_BY_STREAM, useResource } from '../api/hooks';
import type { Interaction, Modal, ModalField } from '../api/types';
import { IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Check, SelectField, TextArea, TextField } from '../ui/fields';
import { Form, textOf } from '../ui/form';
import { Spinner } from '../ui/states';
import { Markdown } from './markdown';

/** No event tells of an expiry, so a pending interaction is also asked after. */
const PENDING_POLL_MS = 3000;

/** Follows a press or a command to the bot's answer, and on through any chain of modals. */
export function BotAnswer({ interactionId, botName }: { interactionId: string; botName: string }): ReactNode {
  const [currentId, setCurrentId] = useState<string | null>(interactionId);
  const { data: interaction } = useResource<Interaction>(`/interactions/${currentId}`, {
    enabled: currentId !== null,
    refetchInterval: ({ state }) => (state.data?.status ?? 'pending') === 'pending' && PENDING_POLL_MS,
    ...KEPT_FRESH_BY_STREAM,
  });
  const dismiss = (): void => setCurrentId(null);

  async function submit(values: Record<string, string | boolean>): Promise<void> {
    const { id } = await api.post<{ id: string }>(`/interactions/${currentId}/submit`, { values });
    setCurrentId(id);
  }

  if (currentId === null) return null;
  if (!interaction || interaction.status === 'pending') {
    return (
      <p className="inline-status" role="status">
        <Spinner /> Waiting for {botName}…
      </p>
    );
  }
  if (interaction.modal) {
    return (
      <BotModal
        key={currentId}
        modal={interaction.modal}
        botName={botName}
        onSubmit={submit}
        onClose={dismiss}
      />
    );
  }
  if (interaction.status === 'answered' && !interaction.ephemeralText) return null;
  return (
    <div className="ephemeral" role="status">
      <div className="row hint">
        <Eye />{' '}
        <span className="grow">
          <bdi>{botName}</bdi> · Only you can see this
        </span>
        <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      </div>
      {interaction.ephemeralText ? (
        <Markdown text={interaction.ephemeralText} />
      ) : (
        <p>The bot did not answer in time. Its program may not be running.</p>
      )}
    </div>
  );
}

interface BotModalProps {
  modal: Modal;
  botName: string;
  onSubmit: (values: Record<string, string | boolean>) => Promise<void>;
  onClose: () => void;
}

function BotModal({ modal, botName, onSubmit, onClose }: BotModalProps): ReactNode {
  function valuesOf(fields: FormData): Record<string, string | boolean> {
    const entries = modal.fields.map(({ name, type }, position): [string, string | boolean] => [
      name,
      type === 'checkbox' ? fields.has(controlName(position)) : textOf(fields, controlName(position)),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== ''));
  }

  return (
    <Dialog
      title={modal.title}
      description={
        <>
          Your answers go to the bot <bdi>{botName}</bdi>.
        </>
      }
      onClose={onClose}
    >
      <Form
        submitLabel={modal.submitLabel || 'Submit'}
        onSubmit={(fields) => onSubmit(valuesOf(fields))}
        onCancel={onClose}
      >
        {modal.fields.map((field, position) => (
          <ModalControl key={position} field={field} name={controlName(position)} />
        ))}
      </Form>
    </Dialog>
  );
}

/** A control's name shadows the form's own property of that name and steers autofill, so a bot picks none. */
const controlName = (position: number): string => `field-${position}`;

function ModalControl({
  field: { type, label, required, options },
  name,
}: {
  field: ModalField;
  name: string;
}): ReactNode {
  const shared = { name, label, required };
  switch (type) {
    case 'checkbox':
      return <Check {...shared} />;
    case 'select':
      return <SelectField {...shared} options={[{ label: 'Choose…', value: '' }, ...(options ?? [])]} />;
    case 'textarea':
      return <TextArea {...shared} />;
    case 'text':
      return <TextField {...shared} />;
  }
}
