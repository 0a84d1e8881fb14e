import { use, useId, type ChangeEventHandler, type ComponentProps, type ReactNode } from 'react';
import type { Choice } from '../api/types';
import { DraftContext, useField } from './form-draft';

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

type TextControl = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

interface TextProps<Control> {
  name?: string;
  type?: string;
  value?: unknown;
  defaultValue?: ComponentProps<'input'>['defaultValue'];
  onChange?: ChangeEventHandler<Control>;
}

/** Ties a named control to its form's draft, if there is one. A password is never kept. */
function useDrafted<Control extends TextControl, Props extends TextProps<Control>>(props: Props): Props {
  const { name, type, defaultValue = '', onChange } = props;
  const [value, setValue] = useField(name ?? '', String(defaultValue));
  if (!use(DraftContext) || !name || type === 'password' || props.value !== undefined) return props;
  const change: ChangeEventHandler<Control> = (event) => {
    setValue(event.target.value);
    onChange?.(event);
  };
  return { ...props, value, defaultValue: undefined, onChange: change };
}

export function TextField({ label, hint, ...props }: Labelled & ComponentProps<'input'>): ReactNode {
  const input = useDrafted<HTMLInputElement, typeof props>(props);
  return (
    <Field label={label} hint={hint}>
      {(ids) => <input className="input" autoComplete="off" {...ids} {...input} />}
    </Field>
  );
}

export function TextArea({ label, hint, ...props }: Labelled & ComponentProps<'textarea'>): ReactNode {
  const textarea = useDrafted<HTMLTextAreaElement, typeof props>(props);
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

export function SelectField({ label, hint, ...props }: Labelled & SelectProps): ReactNode {
  const select = useDrafted<HTMLSelectElement, typeof props>(props);
  return (
    <Field label={label} hint={hint}>
      {(ids) => <Select {...ids} {...select} />}
    </Field>
  );
}

/** A checkbox, switch or radio button with its label beside it. Radio buttons take their state from `useField`. */
export function Check({
  label,
  hint,
  defaultChecked = false,
  ...input
}: Labelled & ComponentProps<'input'>): ReactNode {
  const [isChecked, setIsChecked] = useField(`${input.name}=${String(input.value ?? '')}`, defaultChecked);
  return (
    <label className="check">
      <input
        type="checkbox"
        checked={isChecked}
        onChange={({ target }) => setIsChecked(target.checked)}
        {...input}
      />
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
