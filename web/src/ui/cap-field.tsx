import type { ReactNode } from 'react';
import { moneyToEdit, parseMoney } from '../lib/money';
import { TextField } from './fields';
import { optionalTextOf } from './form';

/** Text, because a browser's number field drops a decimal comma without a word. */
export function CapField({ microCents }: { microCents: number | null }): ReactNode {
  return (
    <TextField
      label="Cap in US dollars"
      hint="Leave it empty for no cap."
      name="cap"
      inputMode="decimal"
      maxLength={40}
      placeholder="No cap"
      defaultValue={microCents === null ? '' : moneyToEdit(microCents)}
    />
  );
}

export function capOf(fields: FormData): number | null {
  const typed = optionalTextOf(fields, 'cap');
  return typed === null ? null : parseMoney(typed);
}
