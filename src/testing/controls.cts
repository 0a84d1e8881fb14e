import { Message } from './views.cjs';

interface Element {
  action_id: string;
  label?: string;
  value?: string;
  options?: { label: string; value: string }[];
}

export interface Control {
  label?: string;
  actionId: string;
  value?: string;
}

/** The button, or the option of a select, that shows this label. */
export function findControl({ metadataJson }: Message, label: string): Control {
  const metadata = JSON.parse(metadataJson ?? 'null') as { blocks?: { elements?: Element[] }[] } | null;
  const controls = (metadata?.blocks ?? [])
    .flatMap(({ elements }) => elements ?? [])
    .flatMap((element) =>
      (element.options ?? [element]).map(({ label, value }) => ({
        label,
        value,
        actionId: element.action_id,
      })),
    );
  const control = controls.find((candidate) => candidate.label === label);
  if (control) return control;
  const labels = controls.map((candidate) => JSON.stringify(candidate.label)).join(', ') || 'none';
  throw new Error(`The message has no button or option ${JSON.stringify(label)}. It has: ${labels}.`);
}
