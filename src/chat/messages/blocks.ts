import { isObject, text } from '../../platform/input/rules.js';

const MOST_WARNINGS = 20;

export interface Option {
  label: string;
  value: string;
}

export type Element =
  | { type: 'button'; action_id: string; label: string; value?: string; style?: string; url?: string }
  | { type: 'select'; action_id: string; placeholder?: string; options: Option[] };

export type Block =
  | { type: 'text'; text: string }
  | { type: 'divider' }
  | { type: 'fields'; fields: Option[] }
  | { type: 'image'; url: string; alt: string }
  | { type: 'actions'; elements: Element[] };

export interface Blocks {
  /** Whether there are any blocks at all, drawable or not. */
  isPresent: boolean;
  drawn: Block[];
  warnings: string[];
}

type Check = (value: unknown) => boolean;
type Shape = Record<string, Check>;

const TEXT = text();
/**
 * JSON escapes can hide a NUL or a lone surrogate. A click copies these values into an event, where PostgreSQL would
 * refuse them.
 */
const isText: Check = (value) => TEXT.problem(value) === undefined;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || value === null || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const isOption: Check = (value) => isObject(value) && isText(value.label) && isText(value.value);

const ELEMENTS = new Map<unknown, Shape>([
  [
    'button',
    {
      action_id: isText,
      label: isText,
      value: optional(isText),
      style: optional(isText),
      url: optional(isText),
    },
  ],
  ['select', { action_id: isText, placeholder: optional(isText), options: listOf(isOption) }],
]);

const BLOCKS = new Map<unknown, Shape>([
  ['text', { text: isText }],
  ['divider', {}],
  ['fields', { fields: listOf(isOption) }],
  ['image', { url: isText, alt: isText }],
  ['actions', { elements: Array.isArray }],
]);

function flawOf(part: unknown, shapes: Map<unknown, Shape>): string | undefined {
  if (!isObject(part) || typeof part.type !== 'string') return 'has no type';
  const shape = shapes.get(part.type);
  if (!shape) return `has the unknown type ${JSON.stringify(part.type.slice(0, 64))}`;
  const badField = Object.entries(shape).find(([field, check]) => !check(part[field]))?.[0];
  return badField && `has a missing or invalid ${badField}`;
}

/** Reads `metadata_json`, which is valid JSON. What cannot be drawn stays stored, and is named in a warning. */
export function readBlocks(metadataJson: string | null | undefined): Blocks {
  const metadata: unknown = JSON.parse(metadataJson ?? 'null');
  const blocks: unknown[] = isObject(metadata) && Array.isArray(metadata.blocks) ? metadata.blocks : [];
  const warnings: string[] = [];
  const isSound = (part: unknown, shapes: Map<unknown, Shape>, path: string): boolean => {
    const flaw = flawOf(part, shapes);
    if (flaw && warnings.length < MOST_WARNINGS) warnings.push(`${path} ${flaw}, so it is not drawn.`);
    return !flaw;
  };
  const drawn = blocks.flatMap((part, index): Block[] => {
    const path = `blocks[${index}]`;
    if (!isSound(part, BLOCKS, path)) return [];
    const block = part as Block;
    if (block.type !== 'actions') return [block];
    return [
      {
        ...block,
        elements: block.elements.filter((element, at) =>
          isSound(element, ELEMENTS, `${path}.elements[${at}]`),
        ),
      },
    ];
  });
  return { isPresent: blocks.length > 0, drawn, warnings };
}
