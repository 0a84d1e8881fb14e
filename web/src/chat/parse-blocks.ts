/** `metadataJson` is any JSON a bot cares to send, so every value is checked before it is drawn. */
import type { Choice } from '../api/types';

export type Control =
  | { type: 'button'; actionId: string; label: string; value: string | undefined; style: string; url: string }
  | { type: 'select'; actionId: string; placeholder: string; options: Choice[] };

export type Block =
  | { type: 'text'; text: string }
  | { type: 'divider' }
  | { type: 'fields'; fields: Choice[] }
  | { type: 'image'; url: string; alt: string }
  | { type: 'actions'; controls: Control[] };

type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const objects = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isObject) : []);
const text = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';
const pairs = (list: unknown): Choice[] =>
  objects(list).map(({ label, value }) => ({ label: text(label), value: text(value) }));

function parseControl(raw: Fields): Control | [] {
  const actionId = text(raw.action_id);
  if (raw.type === 'select') {
    return {
      type: 'select',
      actionId,
      placeholder: text(raw.placeholder) || 'Choose…',
      options: pairs(raw.options),
    };
  }
  if (raw.type !== 'button' || !text(raw.label)) return [];
  const value = text(raw.value) || undefined;
  return {
    type: 'button',
    actionId,
    label: text(raw.label),
    value,
    style: text(raw.style),
    url: text(raw.url),
  };
}

function parseBlock(raw: Fields): Block | [] {
  switch (raw.type) {
    case 'text':
      return { type: 'text', text: text(raw.text) };
    case 'divider':
      return { type: 'divider' };
    case 'fields':
      return { type: 'fields', fields: pairs(raw.fields) };
    case 'image':
      return { type: 'image', url: text(raw.url), alt: text(raw.alt) };
    case 'actions':
      return { type: 'actions', controls: objects(raw.elements).flatMap(parseControl) };
    default:
      return [];
  }
}

export function parseBlocks(metadataJson: string | null): Block[] {
  const metadata: unknown = metadataJson && JSON.parse(metadataJson);
  return isObject(metadata) ? objects(metadata.blocks).flatMap(parseBlock) : [];
}
