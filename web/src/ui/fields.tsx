import { useId, type ComponentProps, type ReactNode } from 'react';
import type { Choice } from '../api/types';
import { toDollars, toMicroCents } from '../lib/format';
import { optionalTextOf } from './form';

interface Labelled {
  label: string;
  hint?: ReactNode;
}

interface ControlIds {
  id: string;
  'aria-describedby': string | undefined;
}

function Field({
  label,
  hint,
  children,
}: Labelled & { children: (ids: ControlIds) => ReactNode }): ReactNode {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hintId })}
      {hint && (
        <p id={hintId} className="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ids) => <input className="input" autoComplete="off" {...ids} {...input} />}
    </Field>
  );
}

export function TextArea({ label, hint, ...textarea }: Labelled & ComponentProps<'textarea'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ids) => <textarea className="input" rows={4} {...ids} {...textarea} />}
    </Field>
  );
}

interface SelectProps extends ComponentProps<'select'> {
  options: (Choice & { disabled?: boolean })[];
}

export function Select({ options, ...select }: SelectProps): ReactNode {
  return (
    <select className="input" {...select}>
      {options.map(({ label, value, disabled }, position) => (
        <option key={position} value={value} disabled={disabled}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function SelectField({ label, hint, ...select }: Labelled & SelectProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(ids) => <Select {...ids} {...select} />}
    </Field>
  );
}

/** A checkbox, switch or radio button with its label beside it. */
export function Check({ label, hint, ...input }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" {...input} />
      <span>
        {label}
        {hint && <span className="hint">{hint}</span>}
      </span>
    </label>
  );
}

export function Group({
  legend,
  layout,
  children,
}: {
  legend: string;
  layout: string;
  children: ReactNode;
}): ReactNode {
  return (
    <fieldset className="field">
      <legend>{legend}</legend>
      <div className={layout}>{children}</div>
    </fieldset>
  );
}

export function CapField({ microCents, ...labelled }: Labelled & { microCents: number | null }): ReactNode {
  return (
    <TextField
      name="cap"
      type="number"
      min={0}
      max={Math.floor(toDollars(Number.MAX_SAFE_INTEGER))}
      step="any"
      placeholder="No cap"
      defaultValue={microCents === null ? '' : toDollars(microCents)}
      {...labelled}
    />
  );
}

export function capOf(fields: FormData): number | null {
  const dollars = optionalTextOf(fields, 'cap');
  return dollars === null ? null : toMicroCents(Number(dollars));
}
