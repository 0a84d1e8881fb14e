import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { t } from '../i18n/translate';
import { IconButton } from './button';
import { Form, type FormProps } from './form';

interface DialogProps {
  title: string;
  description?: ReactNode;
  size?: 'narrow' | 'wide';
  /** A stray click outside must not lose a half-filled form or a secret, so this is off unless asked for. */
  closesOnBackdrop?: boolean;
  /** For a dialog that opens by itself: keys meant for something else must reach none of its controls. */
  isUnasked?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open while mounted. The native element traps and restores focus, and needs no inline styles. */
export function Dialog({
  title,
  description,
  size = 'narrow',
  closesOnBackdrop,
  isUnasked,
  onClose,
  children,
}: DialogProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    (isUnasked ? dialog : dialog.querySelector<HTMLElement>('input, textarea, select'))?.focus();
    return () => dialog.close();
  }, [isUnasked]);

  return (
    <dialog
      ref={element}
      className={`dialog ${size}`}
      aria-labelledby={titleId}
      tabIndex={-1}
      onCancel={(event) => event.target === event.currentTarget && onClose()}
      onClick={(event) => closesOnBackdrop && event.target === event.currentTarget && onClose()}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div className="dialog-body">
        <div className="dialog-head">
          <div>
            <h2 id={titleId}>{title}</h2>
            {description && <p className="muted">{description}</p>}
          </div>
          <IconButton icon={X} label={t('Close')} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

type FormDialogProps = Omit<DialogProps, 'children'> & Omit<FormProps, 'onCancel'>;

/** Asks for fields, or just for confirmation, and closes once the write succeeds. */
export function FormDialog({
  submitLabel,
  isDestructive,
  draftKey,
  obstacle,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <Form
        submitLabel={submitLabel}
        isDestructive={isDestructive}
        draftKey={draftKey}
        obstacle={obstacle}
        onCancel={dialog.onClose}
        onSubmit={(fields, changed) => onSubmit(fields, changed).then(dialog.onClose)}
      >
        {children}
      </Form>
    </Dialog>
  );
}
