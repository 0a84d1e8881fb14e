import type { Schemas } from './generated.js';

export type Option = Schemas['ModalOption'];

// Blocks travel as JSON inside a string, so the OpenAPI document does not describe them.
export type Element =
  | {
      type: 'button';
      action_id: string;
      label: string;
      value?: string;
      style?: 'primary' | 'danger';
      url?: string;
    }
  | { type: 'select'; action_id: string; placeholder?: string; options: Option[] };

export type Block =
  | { type: 'text'; text: string }
  | { type: 'divider' }
  | { type: 'fields'; fields: Option[] }
  | { type: 'image'; url: string; alt: string }
  | { type: 'actions'; elements: Element[] };

export type ModalField = Schemas['ModalField'] & Required<Pick<Schemas['ModalField'], 'type'>>;

/** Its `callback_id` names the `onSubmit` handler. */
export type Modal = Omit<Schemas['OpenModal'], 'fields'> & { fields: ModalField[] };
