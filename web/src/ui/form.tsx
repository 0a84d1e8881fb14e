import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from './button';
import { ErrorNote } from './states';

interface FormProps {
  submitLabel: string;
  isDestructive?: boolean;
  onSubmit: (fields: FormData) => Promise<unknown>;
  onCancel?: () => void;
  children?: ReactNode;
}

/** Keeps what was typed when the server refuses it, and shows the reason. */
export function Form({ submitLabel, isDestructive, onSubmit, onCancel, children }: FormProps): ReactNode {
  const submission = useMutation({ mutationFn: (fields: FormData) => onSubmit(fields), gcTime: 0 });
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        if (!submission.isPending) submission.mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      {submission.error && <ErrorNote error={submission.error} />}
      <div className="form-actions">
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" tone={isDestructive ? 'danger' : 'primary'} isBusy={submission.isPending}>
          {submitLabel}
        </Button>
      </div>
    </form>
  );
}

export function textOf(fields: FormData, name: string): string {
  const value = fields.get(name);
  return typeof value === 'string' ? value : '';
}

export function optionalTextOf(fields: FormData, name: string): string | null {
  return textOf(fields, name).trim() || null;
}
