import type { ReactNode } from 'react';
import { t } from '../i18n/translate';
import { moneyToEdit, parseMoney } from '../lib/money';
import { TextField } from './fields';
import { optionalTextOf } from './form';

interface CapFieldProps {
  microCents: number | null;
  name?: string;
  label?: string;
}

/** Text, because a browser's number field drops a decimal comma without a word. */
export function CapField({
  microCents,
  name = 'cap',
  label = t('Cap in US dollars'),
}: CapFieldProps): ReactNode {
  return (
    <TextField
      label={label}
      hint={t('Leave it empty for no cap.')}
      name={name}
      inputMode="decimal"
      maxLength={40}
      placeholder={t('No cap')}
      defaultValue={microCents === null ? '' : moneyToEdit(microCents)}
    />
  );
}

export function capOf(fields: FormData, name = 'cap'): number | null {
  const typed = optionalTextOf(fields, name);
  return typed === null ? null : parseMoney(typed, t);
}
