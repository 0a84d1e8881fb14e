import { extname } from 'node:path';
import { refined, Rule, text } from '../../platform/input/rules.js';
import { FileType } from './stored-file.entity.js';

export const UNKNOWN_MEDIA_TYPE = 'application/octet-stream';

const MEDIA_TYPE_SYNTAX = /^[\w!#$&^.+-]+\/[\w!#$&^.+-]+( *;[\w !#$&^.+=;"/,-]*)?$/;

const FILE_TYPE_PATTERNS: [FileType, RegExp][] = [
  // An SVG can hold script, so it is never shown as a picture.
  ['document', /^image\/svg/],
  ['image', /^image\//],
  ['video', /^video\//],
  ['audio', /^audio\//],
  ['document', /^text\/|[/+](pdf|rtf|json|xml|msword|epub\+zip)$|\/(x-)?(yaml|ndjson)$/],
  ['document', /\/vnd\.(openxmlformats-officedocument|oasis\.opendocument|ms-(excel|powerpoint|word))/],
  ['archive', /\/(x-|vnd\.)?(zip|gzip|tar|rar|7z|bzip2?|xz|zstd|lzip|lz4|compress)(-compressed)?$/],
];

const TEXT_TYPES = new Map<string, string>([
  ['.csv', 'text/csv'],
  ['.tsv', 'text/tab-separated-values'],
  ['.md', 'text/markdown'],
  ['.markdown', 'text/markdown'],
  ['.json', 'application/json'],
  ['.jsonl', 'application/x-ndjson'],
  ['.yaml', 'application/yaml'],
  ['.yml', 'application/yaml'],
  ['.txt', 'text/plain'],
  ['.log', 'text/plain'],
]);

/** No text starts as these do. Other signatures are short enough to begin one: `BM` is a bitmap's. */
const UNMISTAKABLE = /^(image\/(png|jpeg)|application\/(pdf|zip|gzip))$/;

/** A browser gives `""` as the type of a file that it does not know. */
export const MEDIA_TYPE: Rule = refined(
  { ...text({ max: 255 }), normalise: (value) => value.trim() || UNKNOWN_MEDIA_TYPE },
  'must be a media type such as application/pdf',
  (value) => MEDIA_TYPE_SYNTAX.test(value),
);

/** The type without its parameters, in lower case. */
export function essenceOf(mimeType: string): string {
  return mimeType.replace(/ *;.*/, '').toLowerCase();
}

/** Text has no signature, so only its name can tell its type. */
export function guessMediaType(fileName: string, bySignature?: string): string | undefined {
  if (bySignature && UNMISTAKABLE.test(bySignature)) return bySignature;
  return TEXT_TYPES.get(extname(fileName).toLowerCase()) ?? bySignature;
}

export function fileTypeOf(mimeType: string): FileType {
  const essence = essenceOf(mimeType);
  return FILE_TYPE_PATTERNS.find(([, pattern]) => pattern.test(essence))?.[0] ?? 'other';
}
