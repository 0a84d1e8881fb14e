export interface Option {
  label: string;
  value: string;
}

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

export interface ModalField {
  name: string;
  label: string;
  type: 'text' | 'textarea' | 'select' | 'checkbox';
  required?: boolean;
  options?: Option[];
}

export interface Modal {
  title: string;
  /** Names the `onSubmit` handler. */
  callback_id?: string;
  submit_label?: string;
  fields: ModalField[];
}
